'Lists the topics in view and the acts that get a link. The pages are made from these lists.
'What any idle command does, such as moving a clock, is no reason for a link.
@K_SURVEY
  GOSUB @K_UNLIST: GOSUB @K_TRIED
  K_VERB = {idle}: GOSUB @K_TEST: K_IDLE = K_SUM: K_IDLE_REPLY = K_REPLY: K_VERB = 0
  K_IDLE_CHANGES = K_CHANGES
  GOSUB {survey}: K_QUESTION = 0
  FOR K_I = 1 TO K_NOTED: K_SEEN[K_TOPICS[K_I]] = 0: K_CALLED[K_TOPICS[K_I]] = 0: NEXT
  FOR K_I = 1 TO K_LISTED
    K_KEYS[K_I] = 0: K_SAIDS[K_I] = 0: IF K_FULL AND K_NEEDS[K_I] == 4 THEN K_NEEDS[K_I] = 5
  NEXT
  RETURN
@K_UNLIST
  FOR K_I = 1 TO K_NOTED
    K_TOPICS[K_I] = 0: K_TITLES[K_I] = 0: K_WHERES[K_I] = 0: K_PAGES[K_I] = 0
  NEXT
  FOR K_I = 1 TO K_LISTED
    K_HOMES[K_I] = 0: K_ALSOS[K_I] = 0: K_NEEDS[K_I] = 0: K_J = K_I * 11
    K_LIST[K_J] = 0: K_LIST[K_J + 1] = 0: K_LIST[K_J + 2] = 0: K_LIST[K_J + 3] = 0
    K_LIST[K_J + 4] = 0: K_LIST[K_J + 5] = 0: K_LIST[K_J + 6] = 0: K_LIST[K_J + 7] = 0
    K_LIST[K_J + 8] = 0: K_LIST[K_J + 9] = 0: K_LIST[K_J + 10] = 0
  NEXT
  K_NOTED = 0: K_LISTED = 0
  RETURN

'These note K_TOPIC, with its K_TITLE and the K_NAME that commands call it by.
'For a thing, or a word of its name, K_WHERE is the thing's holder.
@K_THING
  IF K_WHERE == {carried} OR K_WHERE == {worn} THEN K_WHERE = 2: GOTO @K_NOTE_0
  IF K_WHERE != K_HERE OR K_DARK GOTO @K_NOTE_1
  K_WHERE = 1
@K_NOTE_0
  IF K_OWNER == 0 GOTO @K_NOTE
  K_WHERE = 0: IF K_SEEN[K_TOPIC] GOTO @K_NOTE_1
  K_SEEN[K_TOPIC] = K_SEEN[K_OWNER]: K_CALLED[K_TOPIC] = K_NAME: GOTO @K_NOTE
@K_SCENERY
  K_WHERE = 3: IF K_SEEN[K_TOPIC] OR K_DARK GOTO @K_NOTE_1
'Here K_WHERE is 1 in the place, 2 with the player, 3 in the scenery, and 0 on another's page.
@K_NOTE
  K_NOTED = K_NOTED + 1: K_I = K_NOTED: K_PAGES[K_I] = K_I
  K_TOPICS[K_I] = K_TOPIC: K_TITLES[K_I] = K_TITLE: K_WHERES[K_I] = K_WHERE
  IF K_SEEN[K_TOPIC] THEN K_PAGES[K_I] = K_SEEN[K_TOPIC]: GOTO @K_NOTE_1
  IF K_TOPIC THEN K_SEEN[K_TOPIC] = K_I: K_CALLED[K_TOPIC] = K_NAME
@K_NOTE_1
  K_TOPIC = 0: K_TITLE = 0: K_NAME = 0: K_OWNER = 0
  RETURN

'These try the command on offer. If it changes nothing, K_HOW says when it gets a link even so:
'0 never, 1 for a reply of its own about things in view, 2 for any reply of the author's,
'3 for a reply of its own, 4 always.
@K_TRY_REMARK
  K_HOW = 1: GOTO @K_TRY_SEEN
@K_TRY_HINT
  K_HOW = 2
@K_TRY_SEEN
  IF K_SEEN[K_ONE] GOTO @K_TRY
  GOTO @K_TRIED
@K_TRY_WAY
  K_HOME = -1: GOTO @K_TRY_1
@K_TRY_IDLE
  IF K_WAITED GOTO @K_TRIED
@K_TRY_WAIT
  K_HOW = 4: GOTO @K_TRY
@K_TRY_OPEN
  K_HOW = 3: GOTO @K_TRY
@K_TRY_BARE
  K_HOW = 2: GOTO @K_TRY
@K_TRY_ACT
  K_HOW = 1
'An act's home is a topic's page, or -1 among the ways, -2 on the place's page, -3 with the rest.
@K_TRY
  K_HOME = K_SEEN[K_ONE]: K_ALSO = K_SEEN[K_TWO]: K_NAME = K_CALLED[K_ONE]
  IF K_HOW == 1 AND ((K_ONE > 0 AND K_HOME == 0) OR (K_TWO > 0 AND K_ALSO == 0)) THEN K_HOW = 0
  IF K_ACTOR THEN K_HOME = K_SEEN[K_ACTOR]: K_ALSO = 0
  IF K_HOME == 0 OR K_HOME == K_ALSO THEN K_HOME = K_ALSO: K_ALSO = 0
  IF K_HOME == 0 THEN K_HOME = -3
@K_TRY_1
  GOSUB @K_TEST
  K_KEY = K_SUM * (K_SUM != K_IDLE): K_SAID = K_REPLY * (K_REPLY != K_IDLE_REPLY)
  K_NEED = 3 * (K_KEY > 0): IF K_HOW == 4 AND K_HOME == -1 GOTO @K_LIST_IT
  IF K_HOW == 4 AND K_NEED == 0 THEN K_WAITED = 1: K_NEED = 3: GOTO @K_LIST_IT
  IF K_NEED + K_SAID + K_CROWDED == 0 GOTO @K_TRIED
  K_HANDLING = 0: GOSUB {handling}: K_IS_HELD = K_WHERES[K_SEEN[K_ONE]] == 2
  IF K_NEED == 0 AND (K_HANDLING == 3 OR (K_HANDLING == 1 AND K_IS_HELD)) GOTO @K_TRIED
  IF K_HANDLING == 2 AND K_NEED > 0 AND K_SAID == 0 THEN K_NEED = 4
  IF K_CROWDED == 0 OR K_HOME == -1 OR K_IS_HELD GOTO @K_TRY_2
  K_FULL = 1: IF K_HANDLING == 1 AND K_HOME > 0 AND K_TWO == 0 THEN K_HOW = 4
@K_TRY_2
  IF K_NEED == 0 AND K_HOW != 4 AND (K_HOW == 0 OR K_SAID == 0) GOTO @K_TRIED
'Most pairs draw the refusal that the last pair drew, which needs no second look.
  IF K_NEED == 0 AND K_TWO > 0 AND K_SAID == K_REFUSAL AND K_VERB == K_REFUSED GOTO @K_TRIED
  K_ACT = 0: K_ANYWHERE = K_NEED > 0 OR K_HOME < 0 OR K_TWO > 0
@K_TRY_3
  K_ACT = K_ACT + 1: IF K_ACT > K_LISTED GOTO @K_TRY_4
  IF K_KEYS[K_ACT] != K_KEY OR K_SAIDS[K_ACT] != K_SAID GOTO @K_TRY_3
'An author's verb that takes any thing is offered for each.
  K_I = K_PATTERN > 0 AND K_TWO == 0 AND K_SAID > 0 AND K_LIST[K_ACT * 11 + 4] == K_VERB
  K_I = K_I AND K_HOME > 0 AND K_HOMES[K_ACT] > 0
  IF (K_I OR K_ANYWHERE == 0) AND K_HOMES[K_ACT] != K_HOME GOTO @K_TRY_3
'It is a synonym. It takes the other's place if that names something out of view.
  IF K_HOME > 0 AND K_HOMES[K_ACT] == -3 AND K_LIST[K_ACT * 11 + 1] > 0 GOTO @K_LIST_1
  GOTO @K_TRIED
@K_TRY_4
  K_I = K_NEED > 0 AND K_CHANGES != K_IDLE_CHANGES AND K_HOME == -3 AND K_ONE == 0
  IF K_I AND K_BOLD < 3 THEN K_HOME = -2: K_BOLD = K_BOLD + 1
  IF K_NEED > 0 OR K_HOW % 2 == 0 GOTO @K_LIST_IT
'A reply that a thing which no rule knows would get too is a bare refusal. In a sentence the
'second thing must make the difference, and the first as well if the second is only a tool.
  K_1 = K_ONE: K_2 = K_TWO: K_3 = K_WAY: K_4 = K_COUNT: K_5 = K_REPLY
  IF K_PATTERN == 0 OR K_TWO == 0 GOTO @K_TRY_5
  K_TWO = {phantom}: K_I = K_2: GOSUB @K_CONTROL
  IF K_REPLY == K_5 THEN K_REFUSAL = K_SAID: K_REFUSED = K_VERB: GOTO @K_TRIED
  IF K_WHERES[K_SEEN[K_TWO]] != 2 GOTO @K_LIST_IT
@K_TRY_5
  K_ONE = {phantom} * (K_1 > 0): K_WAY = {phantom} * (K_3 > 0): K_COUNT = 31999 * (K_4 > 0)
  IF K_PATTERN == 0 THEN K_TWO = {phantom} * (K_2 > 0)
  K_I = K_1: GOSUB @K_CONTROL: IF K_REPLY == K_5 GOTO @K_TRIED
'K_NEED is 0 for a remark, 3 for a change, and 4 for putting down what no rule wants down.
'That becomes 5 if the hands are too full.
@K_LIST_IT
  IF K_LISTED == {acts} GOTO @K_TRIED
  K_LISTED = K_LISTED + 1: K_ACT = K_LISTED
@K_LIST_1
  K_HOMES[K_ACT] = K_HOME: K_ALSOS[K_ACT] = K_ALSO: K_NEEDS[K_ACT] = K_NEED
  K_KEYS[K_ACT] = K_KEY: K_SAIDS[K_ACT] = K_SAID: K_I = K_ACT * 11
  K_LIST[K_I] = K_FORM: K_LIST[K_I + 1] = K_ONE: K_LIST[K_I + 2] = K_TWO
  K_LIST[K_I + 3] = K_ACTOR: K_LIST[K_I + 4] = K_VERB: K_LIST[K_I + 5] = K_NAME
  K_LIST[K_I + 6] = K_WAY: K_LIST[K_I + 7] = K_PATTERN: K_LIST[K_I + 8] = K_JOINT
  K_LIST[K_I + 9] = K_COUNT: K_LIST[K_I + 10] = K_THREE
@K_TRIED
  K_ONE = 0: K_TWO = 0: K_THREE = 0: K_VERB = 0: K_NAME = 0: K_WAY = 0: K_PATTERN = 0
  K_JOINT = 0: K_COUNT = 0: K_HOW = 0: K_ALSO = 0
  RETURN
'A trial in which the phantom is where the thing K_I is.
@K_CONTROL
  W_HOLDER[{phantom}] = W_HOLDER[K_I]: GOSUB @K_TEST: W_HOLDER[{phantom}] = 0
  K_ONE = K_1: K_TWO = K_2: K_WAY = K_3: K_COUNT = K_4
  RETURN
'Makes act K_ACT the command on offer.
@K_RECALL
  K_I = K_ACT * 11: K_FORM = K_LIST[K_I]: K_ONE = K_LIST[K_I + 1]: K_TWO = K_LIST[K_I + 2]
  K_ACTOR = K_LIST[K_I + 3]: K_VERB = K_LIST[K_I + 4]: K_NAME = K_LIST[K_I + 5]
  K_WAY = K_LIST[K_I + 6]: K_PATTERN = K_LIST[K_I + 7]: K_JOINT = K_LIST[K_I + 8]
  K_COUNT = K_LIST[K_I + 9]: K_THREE = K_LIST[K_I + 10]
  RETURN
