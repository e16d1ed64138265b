'Title: 春への手紙 / A Letter for Spring
'Cover: PASS.png
'IFID: UUID://6EB3FD8A-1237-499E-A2F5-E879223B1F83//

'Each page is written twice, and its label ends in the language: _JA or _EN.
'Flags:  CAP     the stone Jizo wears your cap
'        TEA     you have been to the tea house
'        POTATO  you carry a roast sweet potato
'        WORDS   you know what the letter says

@THIS_HLP_INIT
  HLP_START_L$ = "@COVER"
  RETURN

'\P[@WARM:n] adds n to the hit points and shows them. At 0 the story ends.
'CHILL counts the points that are lost, so it needs no first value.
@WARM
  ARGNUM = 2: GOSUB @ENTER
  TONGUE$ = RIGHT$(STACK$[BP + 1], 2)
  CHILL = CHILL - VAL(STACK$[BP + 2])
  GOSUB @LEAVE
  IF CHILL < 0 THEN CHILL = 0
  IF CHILL >= 6 THEN R$ = "@SNOWMAN_" + TONGUE$: RETURN
  RESTORE "@GAUGE_" + TONGUE$: READ CAPTION$
  R$ = "#" + CAPTION$ + "\N[CIRCLE2]" * (6 - CHILL) + "\N[CIRCLE]" * CHILL + "\n\n"
  RETURN

@GAUGE_JA
DATA "ぬくもり "
@GAUGE_EN
DATA "Warmth "

'\P[@RISK:@PAGE] jumps to that page one time in two.
@RISK
  GOSUB @POP_RS: MISHAP$ = R$
  GOSUB @POP_RS
  IF RND(2) THEN R$ = MISHAP$ ELSE R$ = ""
  RETURN

@COVER
DATA "春への手紙 / A Letter for Spring\n\n"
DATA "\I[PASS,0]"
DATA "\L[@OFFICE_JA]日本語\n"
DATA "\L[@OFFICE_EN]English\n"
DATA ""

'---------------------------------------------------------------- 日本語

@OFFICE_JA
DATA "郵便局\n\n"
DATA "きょうは二月六十一日。春が来ないので、村ではだれも暦をめくれずにいる。\n\n"
DATA "けさ、ポストの底に手紙が一通あった。あて先は「山のてっぺん　春さま」。"
DATA "局長はストーブを見つめたまま言う。「切手がはってある以上はなあ」\n\n"
DATA "配達員は、あなたひとりだ。\n\n"
DATA "\L[@FORK_JA]帽子をかぶって出かける\n"
DATA "\L[@ENVELOPE_JA]封筒を調べる\n"
DATA "\L[@UNKNOWN_JA]「あて先不明」の判を押す\n"
DATA ""

@ENVELOPE_JA
DATA "封筒\n\n"
DATA "差出人の名はない。あて名は墨ではなく、霜で書いてある。"
DATA "何度も書き直したあとがある。持っていると指が痛くなってきた。\n\n"
DATA "\L[@FORK_JA]かばんに入れて出かける\n"
DATA ""

@UNKNOWN_JA
DATA "あて先不明\n\n"
DATA "ぽん。これで規則どおりだ。\n\n"
DATA "二月二百日、村は雪の中で盆踊りをした。だれもあなたを責めない。知らないからだ。\n\n"
DATA "\L[@:RETURNED]おわり\n"
DATA ""

@FORK_JA
DATA "村はずれ\n\n\P[@WARM:0]"
DATA "\C[!CAP]道ばたのお地蔵さまが、頭に雪を積もらせている。"
DATA "\C[CAP]道ばたのお地蔵さまは、郵便局の帽子がよく似合う。"
DATA "茶屋から煙がのぼり、山道は川のほうへ続いている。\n\n"
DATA "\C[!CAP]\L[@JIZO_JA:CAP]お地蔵さまに帽子をかぶせる\n"
DATA "\L[TEA@SHUT_JA,@TEA_JA:TEA]茶屋に寄る\n"
DATA "\L[@RIVER_JA]川へ向かう\n"
DATA "\L[@SAVE]セーブ\0　\L[@LOAD]ロード\n"
DATA ""

@JIZO_JA
DATA "お地蔵さま\n\n\P[@WARM:-1]"
DATA "雪をはらって帽子をのせる。たちまち耳が冷たくなった。\n\n"
DATA "お地蔵さまは何も言わない。ただ、さっきより少し背すじがのびた気がする。\n\n"
DATA "\L[R:@FORK_JA]道にもどる\n"
DATA ""

@TEA_JA
DATA "茶屋\n\n\F[POTATO]"
DATA "おかみさんは、寒さでしっぽを隠すのを忘れている。\n\n"
DATA "「春のとこへ？　あの子は呼んだって起きないよ。鼻から起こすのさ」\n\n"
DATA "最後の焼きいもを包んでくれた。おつりは木の葉だった。\n\n"
DATA "\L[R:@FORK_JA]道にもどる\n"
DATA ""

@SHUT_JA
DATA "売り切れ\n\n"
DATA "茶屋はあとかたもない。切り株の上で、たぬきが寝たふりをしている。\n\n"
DATA "\L[B:@PREV]そっとしておく\n"
DATA ""

@RIVER_JA
DATA "川\n\n\P[@WARM:0]"
DATA "つり橋は、吹きさらしの谷をずっとのぼった先だ。"
DATA "凍った川なら二十歩で渡れる。氷の下で、鯉が首を横にふっている。\n\n"
DATA "\L[@BRIDGE_JA]つり橋へまわる\n"
DATA "\L[@ICE_JA]氷の上を行く\n"
DATA ""

@BRIDGE_JA
DATA "つり橋\n\n\P[@WARM:-2]"
DATA "板は百八枚あった。一枚ごとに煩悩がひとつ消え、渡りきると「ふろ」だけが残った。\n\n"
DATA "\L[R:@PASS_JA]峠へのぼる\n"
DATA ""

@ICE_JA
DATA "氷の上\n\n\P[@RISK:@WET_JA]"
DATA "十八、十九、二十。氷は文句を言いながらも、もちこたえた。鯉はつまらなそうに去っていく。\n\n"
DATA "\L[R:@PASS_JA]峠へのぼる\n"
DATA ""

@WET_JA
DATA "氷の下\n\n\P[@WARM:-3]"
DATA "十八、十九、どぼん。\n\n"
DATA "かばんだけは頭の上で守った。鯉が「だから言ったのに」という顔で岸まで押してくれる。\n\n"
DATA "\L[R:@PASS_JA]峠へのぼる\n"
DATA ""

@PASS_JA
DATA "峠\n\n\P[@WARM:0]"
DATA "\C[!WORDS]白い着物の女が、荷づくりをすませて道しるべに腰かけている。"
DATA "\C[!WORDS]息が白くない。あなたのかばんを見て、あわてて目をそらした。\n\n"
DATA "\C[WORDS]冬は背を向けて、雪を降らせるのに忙しいふりをしている。\n\n"
DATA "\C[!WORDS]\L[@WINTER_JA:WORDS]となりに座る\n"
DATA "\C[POTATO]\L[@EAT_JA:!POTATO]焼きいもを食べる\n"
DATA "\L[@STORM_JA]先を急ぐ\n"
DATA ""

@WINTER_JA
DATA "冬\n\n\P[@WARM:-1]"
DATA "「交代が来るまで帰れないの」と冬は言う。"
DATA "「あの子が来ると、わたしは溶ける。だから一度も会ったことがない」\n\n"
DATA "「苦情の手紙ですか」\n\n"
DATA "「いいえ。こう書いたの。種はぜんぶ、雪の下にしまってあります。"
DATA "毎年あれが何になるのか、いつか教えてください」\n\n"
DATA "\L[R:@PASS_JA]立ちあがる\n"
DATA ""

@EAT_JA
DATA "焼きいも\n\n\P[@WARM:3]"
DATA "割ると、中は夕焼けの色だ。皮まで食べた。"
DATA "いいにおいは、しばらく山の上のほうへただよって、消えた。\n\n"
DATA "\L[R:@PASS_JA]手をはらう\n"
DATA ""

@STORM_JA
DATA "吹雪\n\n\P[@WARM:-1]"
DATA "道が消え、空が消え、自分の長ぐつも消えた。\n\n"
DATA "\L[CAP@GUIDE_JA,@LOST_JA]前へ進む\n"
DATA ""

@GUIDE_JA
DATA "同僚\n\n"
DATA "ずしん、ずしん。小さな影があなたを追いこし、雪を踏みかためていく。"
DATA "郵便局の帽子をかぶっている。\n\n"
DATA "影は小屋の前で止まると、石の手で敬礼した。\n\n"
DATA "\L[R:@HUT_JA]戸をたたく\n"
DATA ""

@LOST_JA
DATA "足あと\n\n\P[@WARM:-3]"
DATA "足あとを見つけて、ついていく。足あとは二人ぶんになり、三人ぶんになる。"
DATA "ぜんぶ自分のだと気づいたとき、おでこが小屋にぶつかった。\n\n"
DATA "\L[R:@HUT_JA]戸をたたく\n"
DATA ""

@SNOWMAN_JA
DATA "雪だるま\n\n"
DATA "ちょっとだけ休もう。そう思って立ち止まると、雪が親切に肩までかけてくれた。\n\n"
DATA "村の子どもたちは、かばんをさげた立派な雪だるまを見つける。"
DATA "心配はいらない。春になれば溶けるのだから。\n\n"
DATA "\L[@:FROZEN]おわり\n"
DATA ""

@HUT_JA
DATA "てっぺんの小屋\n\n"
DATA "中はぽかぽかだ。こたつから、寝ぐせだらけの頭が出ている。"
DATA "まわりには、止められた目覚まし時計が三十三個。\n\n"
DATA "「郵便です」\n「あと五分」と春は言う。\n\n"
DATA "\C[POTATO]\L[@AWAKE_JA]焼きいもの包みをあける\n"
DATA "\L[@GALE_JA]こたつのコンセントを抜く\n"
DATA "\L[@NAP_JA]こたつに入って五分待つ\n"
DATA ""

@NAP_JA
DATA "あと五分\n\n"
DATA "足の先から、仕事が溶けていく。\n\n"
DATA "いつか、だれかが戸をたたく。「あと五分」と、二つの声が答える。\n\n"
DATA "\L[@:ASLEEP]おわり\n"
DATA ""

@AWAKE_JA
DATA "白紙\n\n"
DATA "まず鼻が起き、残りがそれに続いた。春はいもをほおばりながら封を切る。\n\n"
DATA "ぽたり。霜の文字は、この部屋ではひとたまりもなかった。\n\n"
DATA "「また白紙。毎年来るの。だれのいたずら？」\n\n"
DATA "\C[WORDS]\L[@REPLY_JA]冬の言葉を伝える\n"
DATA "\L[@GALE_JA]日付だけ教える\n"
DATA ""

@GALE_JA
DATA "春一番\n\n"
DATA "「二月何日ですって？」\n\n"
DATA "春は戸をけやぶって飛び出し、村じゅうの洗濯物をさらっていった。"
DATA "雪は昼までに消えた。\n\n"
DATA "配達は済んだ。こたつの上に、ぬれた白い紙が残っている。何が書いてあったにせよ。\n\n"
DATA "\L[@:DELIVERED]おわり\n"
DATA ""

@REPLY_JA
DATA "返事\n\n"
DATA "春は、かむのをやめた。「種って、勝手にそこにあるんだと思ってた」\n\n"
DATA "それから梅の枝を一本とり、息を吹きかけて、あなたに渡す。「速達で。わたしはゆっくり行くから」\n\n"
DATA "峠で、冬は長いこと花を見ていた。「まあ。これになるの」\n\n"
DATA "それからというもの、梅は雪のあるうちに咲く。\n\n"
DATA "\L[@:WIN]受け取りの判をもらう\n"
DATA ""

'---------------------------------------------------------------- English

@OFFICE_EN
DATA "The post office\n\n"
DATA "It is the sixty-first of February. Spring has not come, and nobody in the village "
DATA "likes to turn the calendar without her.\n\n"
DATA "This morning there was one letter in the box: “Miss Spring, Top of the Mountain.” "
DATA "The postmaster addresses the stove. “Well, it has a stamp on it.”\n\n"
DATA "You are the only carrier.\n\n"
DATA "\L[@FORK_EN]Put on your cap and go\n"
DATA "\L[@ENVELOPE_EN]Examine the envelope\n"
DATA "\L[@UNKNOWN_EN]Mark it Address Unknown\n"
DATA ""

@ENVELOPE_EN
DATA "The envelope\n\n"
DATA "There is no sender. The address is written in frost, by someone who began it "
DATA "several times. Holding it makes your fingers ache.\n\n"
DATA "\L[@FORK_EN]Bag it and go\n"
DATA ""

@UNKNOWN_EN
DATA "Address unknown\n\n"
DATA "Thump. It is all quite within the regulations.\n\n"
DATA "On the two hundredth of February the village holds its summer dance, in snowshoes. "
DATA "Nobody blames you. Nobody knows.\n\n"
DATA "\L[@:RETURNED]The end\n"
DATA ""

@FORK_EN
DATA "The edge of the village\n\n\P[@WARM:0]"
DATA "\C[!CAP]A stone Jizo stands by the road with snow on his bare head. "
DATA "\C[CAP]The stone Jizo looks well in a post office cap. "
DATA "Smoke rises from a tea house, and the mountain path goes on towards the river.\n\n"
DATA "\C[!CAP]\L[@JIZO_EN:CAP]Give the Jizo your cap\n"
DATA "\L[TEA@SHUT_EN,@TEA_EN:TEA]Call at the tea house\n"
DATA "\L[@RIVER_EN]Go to the river\n"
DATA "\L[@SAVE]Save\0  \L[@LOAD]Load\n"
DATA ""

@JIZO_EN
DATA "The Jizo\n\n\P[@WARM:-1]"
DATA "You brush off the snow and settle the cap on him. Your ears object at once.\n\n"
DATA "He says nothing, being stone, but he seems to stand a little straighter.\n\n"
DATA "\L[R:@FORK_EN]Back to the road\n"
DATA ""

@TEA_EN
DATA "The tea house\n\n\F[POTATO]"
DATA "The landlady is so cold that she has forgotten to hide her tail.\n\n"
DATA "“Going up to Spring's? It's no use shouting at that girl. She wakes nose first.”\n\n"
DATA "She wraps her last roast sweet potato for you. Your change is in leaves.\n\n"
DATA "\L[R:@FORK_EN]Back to the road\n"
DATA ""

@SHUT_EN
DATA "Sold out\n\n"
DATA "There is no tea house. On a tree stump, a tanuki is pretending to be asleep.\n\n"
DATA "\L[B:@PREV]Let her be\n"
DATA ""

@RIVER_EN
DATA "The river\n\n\P[@WARM:0]"
DATA "The rope bridge is a long way up a windy gorge. The ice is twenty paces across. "
DATA "Under it, a carp is shaking its head.\n\n"
DATA "\L[@BRIDGE_EN]Go round by the bridge\n"
DATA "\L[@ICE_EN]Cross the ice\n"
DATA ""

@BRIDGE_EN
DATA "The rope bridge\n\n\P[@WARM:-2]"
DATA "It has a hundred and eight planks, and you give up a worldly desire on each. "
DATA "On the far side you want nothing but a bath.\n\n"
DATA "\L[R:@PASS_EN]Climb to the pass\n"
DATA ""

@ICE_EN
DATA "On the ice\n\n\P[@RISK:@WET_EN]"
DATA "Eighteen, nineteen, twenty. The ice complains, but it holds. "
DATA "The carp swims off, disappointed.\n\n"
DATA "\L[R:@PASS_EN]Climb to the pass\n"
DATA ""

@WET_EN
DATA "Under the ice\n\n\P[@WARM:-3]"
DATA "Eighteen, nineteen, splash.\n\n"
DATA "You keep the mailbag above your head. The carp nudges you ashore, "
DATA "and is good enough not to say anything.\n\n"
DATA "\L[R:@PASS_EN]Climb to the pass\n"
DATA ""

@PASS_EN
DATA "The pass\n\n\P[@WARM:0]"
DATA "\C[!WORDS]A woman in white sits on the milestone with her luggage packed. "
DATA "\C[!WORDS]Her breath makes no cloud. She sees your mailbag and quickly looks away.\n\n"
DATA "\C[WORDS]Winter has turned her back, and is being very busy with the snow.\n\n"
DATA "\C[!WORDS]\L[@WINTER_EN:WORDS]Sit down beside her\n"
DATA "\C[POTATO]\L[@EAT_EN:!POTATO]Eat the potato\n"
DATA "\L[@STORM_EN]Press on\n"
DATA ""

@WINTER_EN
DATA "Winter\n\n\P[@WARM:-1]"
DATA "“I can't leave until I'm relieved,” says Winter. "
DATA "“And when she comes, I melt. So we have never met.”\n\n"
DATA "“Is it a letter of complaint?”\n\n"
DATA "“Oh, no. It says: I have put all the seeds away under the snow, as usual. "
DATA "Some day, would you tell me what they turn into?”\n\n"
DATA "\L[R:@PASS_EN]Get up\n"
DATA ""

@EAT_EN
DATA "The potato\n\n\P[@WARM:3]"
DATA "Inside, it is the colour of sunset. You eat it skin and all. "
DATA "The smell drifts a little way up the mountain and is gone.\n\n"
DATA "\L[R:@PASS_EN]Dust your hands\n"
DATA ""

@STORM_EN
DATA "The blizzard\n\n\P[@WARM:-1]"
DATA "The path disappears, then the sky, then your boots.\n\n"
DATA "\L[CAP@GUIDE_EN,@LOST_EN]Keep walking\n"
DATA ""

@GUIDE_EN
DATA "A colleague\n\n"
DATA "Thud. Thud. Someone short and very heavy overtakes you, treading the snow flat. "
DATA "He is wearing a post office cap.\n\n"
DATA "He stops outside a hut and salutes, with a grating noise.\n\n"
DATA "\L[R:@HUT_EN]Knock\n"
DATA ""

@LOST_EN
DATA "Footprints\n\n\P[@WARM:-3]"
DATA "You find some footprints and follow them. A second traveller joins the first, then a "
DATA "third. You have just noticed that they all wear your boots when you walk into a hut.\n\n"
DATA "\L[R:@HUT_EN]Knock\n"
DATA ""

@SNOWMAN_EN
DATA "The snowman\n\n"
DATA "You stop for just a moment, and the snow kindly tucks you in.\n\n"
DATA "The village children find a very fine snowman with a mailbag. "
DATA "There is no cause for alarm. You will thaw in the spring.\n\n"
DATA "\L[@:FROZEN]The end\n"
DATA ""

@HUT_EN
DATA "The top of the mountain\n\n"
DATA "It is beautifully warm inside. A tousled head sticks out from under the quilt of a "
DATA "heated table. Around it lie thirty-three alarm clocks, all switched off.\n\n"
DATA "“Post,” you say.\n“Five more minutes,” says Spring.\n\n"
DATA "\C[POTATO]\L[@AWAKE_EN]Unwrap the potato\n"
DATA "\L[@GALE_EN]Unplug the table\n"
DATA "\L[@NAP_EN]Wait under the quilt\n"
DATA ""

@NAP_EN
DATA "Five more minutes\n\n"
DATA "Your sense of duty thaws from the toes up.\n\n"
DATA "Some time later there is a knock at the door. “Five more minutes,” say two voices.\n\n"
DATA "\L[@:ASLEEP]The end\n"
DATA ""

@AWAKE_EN
DATA "A blank sheet\n\n"
DATA "Her nose wakes, and the rest follows. She opens the letter with her mouth full.\n\n"
DATA "Drip. Words of frost stood no chance in this room.\n\n"
DATA "“Blank again. I get one every year. Is it somebody's idea of a joke?”\n\n"
DATA "\C[WORDS]\L[@REPLY_EN]Tell her what it said\n"
DATA "\L[@GALE_EN]Tell her the date\n"
DATA ""

@GALE_EN
DATA "The first gale\n\n"
DATA "“February the WHAT?”\n\n"
DATA "Spring goes out through the door without opening it, and takes all the washing in "
DATA "the village with her. The snow is gone by noon.\n\n"
DATA "You have made your delivery. It lies on the table, wet and white, whatever it said.\n\n"
DATA "\L[@:DELIVERED]The end\n"
DATA ""

@REPLY_EN
DATA "The reply\n\n"
DATA "Spring stops chewing. “I thought the seeds were just there.”\n\n"
DATA "She breathes on a plum twig and hands it to you. “Express. I'll walk slowly.”\n\n"
DATA "At the pass, Winter looks at the flowers for a long time. “Oh,” she says. “That.”\n\n"
DATA "Ever since, the plum has bloomed while the snow is still on the ground.\n\n"
DATA "\L[@:WIN]Ask her to sign for it\n"
DATA ""
