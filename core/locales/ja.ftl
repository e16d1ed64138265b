### Koine's own messages in Japanese. The comments in en.ftl say what each is for.

## Lists and sentences

list-separator = 、
sentence-separator = {""}

## A book's three buttons

button-prev = 前へ
button-back = 戻る
button-next = 次へ

## Input that does not fit

story-over = 物語は終わりました。/undo、/restart、/load、/quit が使えます。
type-number = 1〜{ $highest }の数字を入力してください。
type-number-or-none = 1〜{ $highest }の数字を入力してください。何も入力しなければ中止します。
type-yes-or-no = { $yes } か { $no } を入力してください。
not-on-offer = その選択肢はありません。入力できるのは、{ $choices }、/help です。
link-choice =
    { $count ->
        [1] 1、リンクの文字
       *[other] リンクの番号（1〜{ $count }）、リンクの文字
    }
dead-end = ここから先へは進めません。/undo、/restart、/quit が使えます。
line-too-long = 入力が上限の64 KiBを超えています。
no-key-due = 今はそのキーの入力を待っていません。
no-timer-due = 今はタイマーが動いていません。
no-such-key = キーは1文字、または space、return、escape、delete、up、down、left、right、func1〜func12 で指定します。

## Habits of typing

not-done = 実行していないコマンド：{ $rest }
command-too-long = 1つのコマンドは{ $longest }語までです。
nothing-to-repeat = 繰り返すコマンドがありません。
nothing-to-correct = 直前のコマンドに、直せる単語はありません。
oops-what = 「oops」のあとに正しい単語を入力してください。
needs-own-line = 「{ $word }」は単独の行で入力してください。
no-referent = 「{ $word }」が何を指すのかわかりません。
nothing-for-all = 対象になるものがここにはありません。
too-few = そんなにたくさんはありません。{ $count }個だけです。
unknown-exception = 「{ $words }」がわからないので、何もしませんでした。
one-at-a-time = ひとつずつお願いします。

## The sentence parser, in a story that has no replies of its own

no-verb = 動詞から始めてください。
unknown-word = 「{ $word }」という単語はわかりません。
no-pattern = 意味がわかりません。{ $examples } のように入力してください。
incomplete = 言葉が足りません。{ $examples } のように入力してください。
which-thing = 何を「{ $verb }」しますか？
which-way = どの方向ですか？
not-here = そのようなものは見当たりません。
out-of-reach = { $thing }には手が届きません。
ambiguous = { $things }のどれですか？
or = または
something = なにか
somebody = だれか

## The player's commands

help-book = リンクの番号か文字を入力して進みます。「前へ」「戻る」「次へ」（prev、back、next）も使えます。
help-parser =
    したいことを、物語の言葉で入力してください。
    1行に複数のコマンド（get lamp. n）や複数の物（get lamp and key、drop all but lamp）を書けます。
    it と them は直前の物を指します。again でコマンドを繰り返し、「oops 単語」で打ち間違いを直せます。
    undo、save、restore、restart、script、help、quit は / なしでも使えます。
help-own-parser = この物語はコマンドを独自に解釈します。多くの作品では help や about が使えます。
help-commands =
    /undo             直前の1手を取り消す
    /save [NAME]      セーブする
    /load [NAME]      セーブ名かファイルからロードする（/restore も同じ）
    /restart          最初からやり直す
    /games            ほかのプレイを一覧する
    /resume N         N番のプレイを再開する
    /transcript FILE  ログを書き出す（/transcript off で停止）
    /help             この一覧を表示する
    /quit             終了する
no-such-command = そのコマンドはありません。/help で一覧を表示できます。
nothing-to-inspect = そのような物や変数はありません。
undone = 1手戻しました。
undone-line = 「{ $line }」を取り消しました。
nothing-to-undo = 取り消せる手がありません。

## Saves

save-name = 「{ $name }」
slot-name = スロット{ $slot }
saved-as = { $name }にセーブしました。{ $command } でロードできます。
loaded = { $name }をロードしました。
bad-save-name = セーブ名に使えるのは、文字、数字、空白、-、_ で、{ $longest }バイトまでです。
no-such-save = { $name }のセーブデータはありません。
saved-are = セーブデータ：{ $names }。
cannot-save = { $name }にセーブできません：{ $cause }。
cannot-load = { $name }をロードできません：{ $cause }。

## A story's own dialogues

ask-save-slot = どのスロットにセーブしますか？（1〜{ $slots }）
ask-load-slot = どのスロットをロードしますか？（1〜{ $slots }）
ask-load = セーブデータをロードしますか？（{ $yes }/{ $no }）
ask-quit = 本当に終了しますか？（{ $yes }/{ $no }）
ask-save-first = その前にセーブしますか？（{ $yes }/{ $no }）
ask-restart = 最初からやり直しますか？（{ $yes }/{ $no }）
ask-replace = スロット{ $slot }は使用中です（{ $held }）。上書きしますか？（{ $yes }/{ $no }）
slots-in-use = 使用中：{ $slots }
slot-in-use = { $slot }（{ $held }）
unreadable-save = 読み込めないデータ
saved-in-slot = スロット{ $slot }にセーブしました。
cannot-save-in-slot = スロット{ $slot }にセーブできません：{ $cause }。
ask-save-name = どの名前でセーブしますか？（空行で取り消し）
ask-load-name = どのセーブをロードしますか？（空行で取り消し）
ask-transcript-file = プレイログをどのファイルに書き出しますか？（空行で取り消し）
no-command-files = コマンドファイルの記録と再生には対応していません。コマンドはパイプから読み込めます。
status-score = 得点：{ $score }  手数：{ $moves }
status-time = 時刻：{ $time }

## Answers that may be typed

answers-yes = y, はい
answers-no = n, いいえ
answers-resume = 再開, 続きから, つづきから
answers-new-game = 最初から, はじめから

## The shelf

moves = { $count }手
game-ended = 終了済み
just-now = たった今
minutes-ago = { $count }分前
hours-ago = { $count }時間前
days-ago = { $count }日前
last-game = 前回のプレイ：{ $game }。
changed-since = その後、物語が更新されています。
more-games = ほかに{ $count }件あります（/games で一覧）。
choose-again = ここから再開します。もう一度選んでください。
no-other-game = この物語のほかのプレイはありません。
how-to-resume = 「/resume 番号」で再開できます。今のプレイも残ります。
no-such-game = そのプレイはありません。/games で一覧を表示できます。
cannot-resume = そのプレイは再開できません：{ $cause }。
cannot-resume-last = 前回のプレイは再開できません：{ $cause }。データは残してあります。
autosave-unreadable = 読み込めないオートセーブがあります：{ $cause }。
autosave-left = 再開できないオートセーブがあります：{ $cause }。そのまま残してあります。
autosave-set-aside = 再開できないオートセーブがあります：{ $cause }。{ $file } に移しました。
cannot-autosave = オートセーブできません：{ $cause }。

## After the story was edited

story-changed = セーブした後で物語が更新されています。
moves-replayed = 新しい版で同じ手順をやり直しました。
dropped = 引き継げなかった項目：{ $parts }。
dropped-and-more = 引き継げなかった項目：{ $parts }、ほか{ $count }件。
part-named =
    { $kind ->
        [place] 場所
        [thing] 物
        [direction] 方向
        [state] 状態
        [verb] 動詞
        [word] 単語
        [text] テキスト
        [routine] ルーチン
        [attribute] 属性
       *[variable] 変数
    } `{ $name }`
part-place-of = `{ $name }` の位置
part-state-of = `{ $name }` の状態
part-exit = `{ $place }` の出口 `{ $direction }`
part-value = `{ $name }` の値 { $value }（現在は { $now }）
turn-begins-again = 最後の1手は、答える前からやり直しになります。
runs-differently = このプレイは展開が変わりました。更新前の状態は /games に残っています。

## Causes

cause-not-saved = 何もセーブされていません
cause-not-on-shelf = もう保存されていません
cause-too-large = 上限の64 MiBを超えています
cause-would-be-too-large = 上限の64 MiBを超えてしまいます
cause-foreign = Koineのデータではありません
cause-other-story = 別の物語のデータです
cause-damaged-at = データの{ $line }行目が壊れています
cause-later-format = データは形式{ $format }ですが、このKoineは形式{ $latest }までしか読めません
cause-no-place = 物語が更新され、場所 `{ $name }` がなくなりました
cause-misplaced = データが壊れています（`{ $name }` がありえない場所にあります）
cause-no-boundary = データが壊れています（1手の途中から始まっています）
cause-no-quetzal = Quetzal形式のファイルではありません
cause-changed-without-moves = 物語が更新されていて、そこまでの手順も残っていません
cause-other-release = 別の物語または別の版のデータです（リリース{ $release }、シリアル番号{ $serial }）
cause-inputs-refused = 物語が最後の入力を受け付けません
cause-moves-unknown = 序盤の手順がもう残っていません
cause-moves-do-not-fit = これまでの手順が合わなくなりました
cause-link-gone = たどったリンクの一つがなくなりました
cause-damaged = データが壊れています
cause-gone = ファイルがなくなっています
cause-folder = フォルダです
cause-no-file = 通常のファイルではありません
cause-missing-folder = 存在しないフォルダの後に `..` があります
cause-other-file = Koineのものではないファイルがあるため、上書きしません
cause-no-transcript = ログではないファイルがすでにあります
cause-no-data-folder = データ用のフォルダがありません。--saves で指定してください
cause-no-free-name = 使える名前が残っていません
cause-in-file = { $file }：{ $cause }
cause-system =
    { $kind ->
        [not-found] ファイルまたはフォルダが見つかりません
        [denied] アクセス権がありません
        [read-only] ディスクが読み取り専用です
        [full] ディスクに空きがありません
       *[other] { $text }
    }

## Transcripts

transcript-heading = プレイログ：{ $title }
turns-left-out = これより前は省略されています。
turns-in-transcript = これより前の内容はログにあります。
name-a-file = ファイル名を指定してください（例：/transcript game.txt）
transcript-started = ログを { $file } に書き出します。
transcript-stopped = ログの書き出しを停止しました。
transcript-failed = ログの書き出しが止まりました：{ $cause }。
no-transcript = ログは書き出していません。
cannot-write = { $file } に書き込めません：{ $cause }。

## What a conversion writes into a story

no-such-choice = その選択肢はありません。
type-to-save = セーブするには { $word } と入力してください。
type-to-load = ロードするには { $word } と入力してください。

## The terminal

press-a-key = キーを押してください
ask-resume = 続きから始めますか？（y：再開、n：最初から）
screen-resume = 続きから始めますか？
screen-resume-key = Y
screen-yes = はい
screen-new-game-key = N Enter
screen-new-game = 最初から
screen-more = 続きあり
screen-reads-on = スペースキーで続きを読む
screen-earlier = 過去の文章
screen-returns = PgDnで戻る
screen-range = 1〜{ $highest }
screen-declines = Escで中止
screen-yes-or-no = { $yes } か { $no }
screen-choose = ↑↓で選択
screen-follows = Enterで決定
screen-completes = Tabで補完
screen-scrolls = PgUpでスクロール
screen-commands = /でコマンド
screen-slash = //で/を送る
screen-name = 名前を入力
screen-paused = 一時停止中

## The server

serving = 「{ $title }」は { $address } で遊べます。Ctrl-Cで終了します。
cannot-start = 物語を開始できません：{ $cause }。
input-is-stale = その入力は更新前の物語に対するものです。もう一度選んでください。
close-this-tab = このタブを閉じてかまいません。
transcript-is-download = 何も書き出していません。ブラウザでは、ログはダウンロードします。
stays-behind = このプレイは更新前の物語のまま続きます：{ $cause }。

## The browser's page

page-undo = 取り消し
page-save = セーブ
page-load = ロード
page-restart = 最初から
page-transcript = ログ
page-console = 2画面
page-music = 音楽
page-appearance = 表示設定
page-menu = メニュー
page-close = 閉じる
page-more = 続き
page-game = メニュー
page-where = 現在地
page-surroundings = あたりの様子
page-story = 物語
page-choices = 選択肢
page-your-move = 入力欄
page-send = 送信
page-link = リンク{ $number }
page-window = ステータスとメニュー
page-keys = キー
page-key-escape = Esc
page-key-left = 左
page-key-up = 上
page-key-down = 下
page-key-right = 右
page-key-space = 空白
page-key-enter = Enter
page-prev = ‹ 前へ
page-back = 戻る
page-next = 次へ ›
page-continue = 続ける
page-resume = 続きから
page-start-afresh = 新しく始める
page-other-games = ほかのプレイ
page-story-over = 物語は終わりました。
page-undo-last = 1手戻す
page-play-again = もう一度遊ぶ
page-yes = はい
page-no = いいえ
page-in-use = { $slot }（使用中）
page-cancel = キャンセル
page-hint-continue = Enterキーで続ける
page-hint-resume = Enterキーで再開
page-hint-range = 1〜{ $highest }
page-hint-yes-or-no = { $yes } か { $no }
page-hint-link = リンクを選ぶか、その文字を入力
page-hint-command = したいことを入力（/help でヘルプ）
page-hint-key = キーを押す（/でコマンド）
page-hint-name = 名前を入力
page-needs-script = このページにはJavaScriptが必要です。
page-cannot-run = このブラウザではゲームを実行できません：{ $cause }
page-damaged = このファイルは壊れているか、途中で切れています。もう一度入手してください。
page-storage-denied = このブラウザではプレイを保存できません。セーブデータをダウンロードしないと、ページを閉じたときに失われます。
page-storage-full = ブラウザの保存領域がいっぱいです。セーブデータをダウンロードしないと、これ以降のプレイとセーブはページを閉じたときに失われます。
page-offline = Koineが応答しません。`koine serve` を起動し直すと、続きから遊べます。
page-not-answering = Koineが応答しません。
page-problems = 物語にエラーがあります。最後に正常だった版で続けています。
page-has-errors = 物語にエラーがあります。
page-followed = 物語が更新され、このプレイにも反映されました。
page-carried-over = これまでの手には変更を反映できませんでした。前の文章は古い版のままで、プレイはここから新しい版で続きます。
page-script-begun = ここまでのログをダウンロードしました。ログを終えると、もう一度ダウンロードされます。
page-game-gone = このタブのプレイはもう保存されていません。
page-game-gone-unsaved = このタブのプレイはもう保存されていません。セーブもロードも行われていません。
page-offer = { $offer }続きから始めますか？
page-save-heading = セーブする
page-save-name = 名前
page-replaces = 同じ名前のセーブデータは上書きされます。
page-just-taken = たった今、別のプレイがその名前でセーブされました。上書きするには、もう一度セーブしてください。
page-unsaved-gone = セーブできません：このプレイはもうありません。
page-unsaved-offline = セーブできません：Koineが応答しません。
page-load-heading = ロードする
page-slot = スロット{ $slot }
page-no-saves = セーブデータはまだありません。
page-save-and-download = セーブしてダウンロード
page-download = ダウンロード
page-download-save = ダウンロード：{ $name }
page-load-file = ファイルからロード…
page-shelf-heading = ほかのプレイ
page-colours = 配色
page-colours-story = 物語の配色（ある場合）
page-colours-system = システムに合わせる
page-colours-light = ライト
page-colours-dark = ダーク
page-type = 書体
page-type-serif = 明朝体
page-type-sans = ゴシック体
page-type-mono = 等幅
page-size = 文字の大きさ
page-done = 完了
