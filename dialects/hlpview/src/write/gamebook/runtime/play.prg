'Every link leads here. Its flag holds a letter for what to do, and a number.
'K_STAGE is 0 before the story, 1 during it and 2 after it.
@K_PLAY
  GOSUB @POP_RS: GOSUB @POP_RS: GOSUB @K_RESET: GOSUB @K_CHOSEN
  IF K_F$ == "N" AND K_ROWS > 0 GOTO @K_SHOW
  GOSUB @K_CLEAR
  IF K_STAGE == 0 AND K_F$ != "B" AND HLP_TITLE$ != "" GOTO @K_COVER
  IF K_STAGE == 0 THEN K_STAGE = 1: GOTO @K_START
  IF K_STAGE == 2 GOTO @K_THE_END
  IF K_F$ == "C" THEN K_ACT = K_ARG: GOSUB @K_RECALL: GOSUB @K_LOAD: GOTO @K_RESPOND
  IF K_WAIT == 0 GOTO @K_BROWSE
  IF K_F$ != "A" GOTO @K_ASK
  K_ANSWER = K_ARG: K_HIGHEST = 0: K_OPTIONAL = 0: K_QUESTION = 0: K_SPAN = 0
  ON K_PHASE GOTO @K_START, @K_RESPOND, @K_PREPARE
@K_START
  K_PHASE = 0: GOSUB {start}: K_STOP = 0: IF K_END OR K_WAIT GOTO @K_INTERRUPTED
  GOTO @K_BOUNDARY
@K_RESPOND
  K_PHASE = 1: GOSUB {respond}: K_STOP = 0: IF K_END OR K_WAIT GOTO @K_INTERRUPTED
@K_BOUNDARY
  GOSUB @K_FORGET
@K_PREPARE
  K_PHASE = 2: GOSUB {prepare}: K_STOP = 0: IF K_END OR K_WAIT GOTO @K_INTERRUPTED
  K_PHASE = 0: GOSUB @K_FORGET: GOSUB @K_SURVEY: K_TRIAL = 1
  GOTO @K_PLACE_PAGE
@K_INTERRUPTED
  IF K_END == 0 GOTO @K_ASK
  K_STAGE = 2: K_PHASE = 0: GOSUB @K_FORGET: GOSUB @K_UNLIST
@K_THE_END
  GOSUB @K_MENU: K_GOES$ = "R:@": K_T$ = {the end}: GOTO @K_COVER_1
@K_COVER
  GOSUB {cover}: GOSUB @K_MENU: K_GOES$ = "R:@K_TURN:K_DO_B0": K_T$ = {begin}
@K_COVER_1
  GOSUB @K_LINK_TO: GOSUB @K_SAY: GOSUB @K_LINK_END: GOTO @K_SHOW

'Takes the link's flag apart, into K_F$ and K_ARG.
@K_CHOSEN
  K_I = HLP_FLAG_N
@K_CHOSEN_1
  K_I = K_I - 1: IF K_I < 0 THEN RETURN
  IF LEFT$(HLP_FLAG$[K_I], 2) != "K_" GOTO @K_CHOSEN_1
  K_F$ = HLP_FLAG$[K_I]: R$ = "!" + K_F$: GOSUB @PUSH_RS: GOSUB @HLP_SET_FLAG
  K_I = INSTR(2, K_F$, "_") + 1: K_ARG = VAL(MID$(K_F$, K_I + 1, 9)): K_F$ = MID$(K_F$, K_I, 1)
  RETURN

'Offers the answers to a question. Too many for a page are narrowed down by tens.
@K_ASK
  GOSUB @K_MENU: K_ANSWER = 1: K_UPTO = K_HIGHEST: K_NEEDED = 3
  IF K_F$ == "R" THEN K_ANSWER = K_ARG: K_UPTO = K_ARG + K_SPAN - 1: K_RETURNS = 1
  IF K_UPTO > K_HIGHEST THEN K_UPTO = K_HIGHEST
  K_SPAN = 1
@K_ASK_1
  IF K_UPTO - K_ANSWER >= ({links} - 1) * K_SPAN THEN K_SPAN = K_SPAN * 10: GOTO @K_ASK_1
@K_ASK_2
  K_J = K_ANSWER + K_SPAN - 1: IF K_J > K_UPTO THEN K_J = K_UPTO
  K_DO$ = "R": IF K_J == K_ANSWER THEN K_DO$ = "A"
  K_TO = K_ANSWER: GOSUB @K_LINK
  IF K_J == K_ANSWER THEN GOSUB {option}
  IF K_WIDE > 1 GOTO @K_ASK_3
  K_T$ = {answer} + " " + STR$(K_ANSWER)
  IF K_J > K_ANSWER THEN K_T$ = K_T$ + " " + {up to} + " " + STR$(K_J)
  GOSUB @K_SAY
@K_ASK_3
  GOSUB @K_LINK_END
  K_ANSWER = K_ANSWER + K_SPAN: IF K_ANSWER <= K_UPTO GOTO @K_ASK_2
  K_DO$ = "A": K_TO = 0: K_T$ = {decline}
  IF K_OPTIONAL AND K_F$ != "R" THEN GOSUB @K_PHRASE
  GOTO @K_SHOW
'A routine that must wait for an answer notes where it was, and goes back there afterwards.
@K_BREAK_OFF
  K_DEPTH = K_DEPTH + 1: K_BACK[K_DEPTH] = K_I: K_WAIT = 1
  RETURN
@K_GO_BACK
  K_I = K_BACK[K_DEPTH]: K_BACK[K_DEPTH] = 0: K_DEPTH = K_DEPTH - 1
  RETURN
