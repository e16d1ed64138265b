'Takes the chosen command out of its flag, as K_F$.
@K_CHOSEN
  K_F$ = "": K_I = HLP_FLAG_N
@K_CHOSEN_1
  K_I = K_I - 1: IF K_I < 0 THEN RETURN
  IF LEFT$(HLP_FLAG$[K_I], 3) != "DO_" GOTO @K_CHOSEN_1
  K_F$ = HLP_FLAG$[K_I]
  R$ = "!" + K_F$: GOSUB @PUSH_RS: GOSUB @HLP_SET_FLAG
  RETURN

'A string holds 256 characters, so a turn's text is gathered in pieces.
'This shows the next piece. MORE says whether any are left.
@K_TELL
  GOSUB @POP_RS: GOSUB @POP_RS
  K_T$ = "#" + K_OUT$[K_TOLD]: K_OUT$[K_TOLD] = "": K_TOLD = K_TOLD + 1
  IF K_TOLD > K_LAST GOTO @K_TELL_1
  IF K_TOLD % 32 THEN K_T$ = K_T$ + "\P[@K_TELL]"
  R$ = K_T$
  RETURN
@K_TELL_1
  K_TOLD = 0: K_LAST = 0: K_USED = 0
  R$ = K_T$ + "\F[!MORE]"
  RETURN

'Adds K_T$ as it is. K_W is its length. A link stays in one piece.
@K_ADD
  IF K_USED + K_W > 220 AND K_IN_LINK == 0 AND K_LAST < 255 THEN K_LAST = K_LAST + 1: K_USED = 0
  IF K_USED + K_W > 240 THEN RETURN
  K_OUT$[K_LAST] = K_OUT$[K_LAST] + K_T$: K_USED = K_USED + K_W
  RETURN

'Prints K_T$, after the space or the empty line that is due.
'K_LINE is 0 at the start of a line, 1 after a word and 2 after a space.
@K_SAY
  IF LEFT$(K_T$, 1) == " " THEN K_DUE$ = K_DUE$ * (K_DUE$ != " ")
  K_T$ = K_DUE$ + K_T$: K_W = LEN(K_T$)
  K_DUE$ = "": K_LINE = 1 + (RIGHT$(K_T$, 1) == " ")
  GOTO @K_ADD
'Prints the number K_N.
@K_NUMBER
  K_T$ = K_DUE$ + STR$(K_N): K_W = LEN(K_DUE$) + 7
  K_DUE$ = "": K_LINE = 1
  GOTO @K_ADD
'Adds K_T$, which is an escape that takes no room.
@K_MARK
  K_W = LEN(K_T$)
  GOTO @K_ADD
@K_SPACE
  IF K_LINE == 1 THEN K_DUE$ = " "
  RETURN
@K_GLUE
  IF K_DUE$ == " " THEN K_DUE$ = ""
  RETURN
@K_BREAK
  GOSUB @K_GLUE
  K_T$ = K_DUE$ + "\n": K_DUE$ = "": K_LINE = 0
  GOTO @K_MARK
@K_CLOSE
  IF K_LINE GOTO @K_BREAK
  RETURN
@K_PARAGRAPH
  GOSUB @K_CLOSE
  IF K_LAST + K_USED THEN K_DUE$ = "\n" * K_GAP
  RETURN
@K_CLEAR
  FOR K_I = 0 TO K_LAST: K_OUT$[K_I] = "": NEXT
  K_LAST = 0: K_USED = 0: K_LINE = 0: K_DUE$ = ""
  RETURN
'Leaves an empty line between the story and the links.
@K_MENU
  GOSUB @K_CLOSE
  K_DUE$ = "": IF K_LAST + K_USED GOTO @K_BREAK
  RETURN

'Begins a link that sets the flag K_F$. Its text is what is printed up to @K_LINK_END.
'With the \cR it is a link whatever follows, so printed numbers are seen to decide nothing.
@K_LINK
  IF K_USED > 100 AND K_LAST < 255 THEN K_LAST = K_LAST + 1: K_USED = 0
  K_T$ = "●\L[@K_TURN:" + K_F$ + "]\cR": K_IN_LINK = 1: K_DUE$ = "": K_LINE = 2
  GOTO @K_MARK
@K_LINK_END
  GOSUB @K_BREAK: K_IN_LINK = 0
  RETURN
