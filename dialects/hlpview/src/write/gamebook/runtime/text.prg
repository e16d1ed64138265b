'Text is gathered in rows, and wrapped between words. Widths are counted beside the strings, so
'that a printed number is seen to decide nothing. K_T$ is what to print, without escapes.
@K_SAY
  IF K_MUTE THEN RETURN
  IF K_IN_LINK THEN K_E$ = K_T$: K_W = LEN(K_T$): GOTO @K_ADD
@K_SAY_1
  IF K_T$ == "" THEN RETURN
  K_LEN = INSTR(K_T$ + " ", " "): IF K_LEN == 0 THEN K_W = 1: GOSUB @K_BLANK: GOTO @K_SAY_4
  IF K_DUE THEN GOSUB @K_BLANK
  K_W = {width} - K_COL - K_BLANKS - K_WIDE: IF K_W >= LEN(K_T$) THEN K_W = LEN(K_T$) - 1
@K_SAY_2
  IF K_W <= K_LEN OR K_RUN > 14 THEN K_W = K_LEN: GOTO @K_SAY_3
  IF MID$(K_T$, K_W, 1) != " " THEN K_W = K_W - 1: GOTO @K_SAY_2
@K_SAY_3
  IF K_WIDE + K_W > {width} THEN K_W = {width} - K_WIDE
  IF K_W <= 0 THEN GOSUB @K_SET_WORD: GOTO @K_SAY_1
  K_E$ = LEFT$(K_T$, K_W)
  IF K_RUN > 14 THEN K_FULL_STOP = INSTR(".!?" + K_QUOTE$, RIGHT$(K_E$, 1)) >= 0
  GOSUB @K_ADD
@K_SAY_4
  K_T$ = RIGHT$(K_T$, LEN(K_T$) - K_W): GOTO @K_SAY_1
'Prints the number K_N, which has at most K_W digits.
@K_NUMBER
  K_E$ = STR$(K_N): GOTO @K_ADD
'Prints the escape K_E$, which takes K_W cells.
@K_MARK
  K_LEN = LEN(K_E$): IF K_MUTE OR (K_IN_LINK AND (K_W == 0 OR K_HIDDEN > 60)) THEN RETURN
  IF K_HIDDEN > 60 THEN GOSUB @K_SET_WORD
  GOSUB @K_ADD: K_HIDDEN = K_HIDDEN + K_LEN - K_W
  RETURN
@K_ADD
  IF K_MUTE OR (K_IN_LINK AND K_WIDE + K_W > 4 * {width}) THEN RETURN
  IF K_DUE AND K_W > 0 THEN GOSUB @K_BLANK
  IF K_WIDE + K_W > {width} AND K_IN_LINK == 0 THEN GOSUB @K_SET_WORD
  K_WORD$ = K_WORD$ + K_E$: K_WIDE = K_WIDE + K_W
  RETURN
'A long paragraph is broken after a sentence, so that a page can end there.
@K_BLANK
  K_DUE = 0: IF K_IN_LINK THEN K_WORD$ = K_WORD$ + " ": K_WIDE = K_WIDE + 1: RETURN
  GOSUB @K_SET_WORD: K_BLANKS = K_BLANKS + 1
  IF K_RUN > 14 AND K_FULL_STOP AND K_COL > 0 GOTO @K_BREAK
  RETURN
@K_SET_WORD
  IF K_WIDE + K_HIDDEN == 0 THEN RETURN
  IF K_EMPTY > 0 AND K_WIDE > 0 THEN GOSUB @K_EMPTY_ROWS
  K_X = K_BLANKS + K_WIDE
  IF K_COL + K_X <= {width} AND K_USED + K_X + K_HIDDEN <= 200 GOTO @K_SET_WORD_1
  K_BLANKS = 0: IF K_COL > 0 OR K_USED > 40 THEN K_RUN = K_RUN + 1: GOSUB @K_END_ROW
@K_SET_WORD_1
  K_LINE$ = K_LINE$ + " " * K_BLANKS + K_WORD$: K_COL = K_COL + K_BLANKS + K_WIDE
  K_USED = K_USED + K_BLANKS + K_WIDE + K_HIDDEN
  K_WORD$ = "": K_WIDE = 0: K_HIDDEN = 0: K_BLANKS = 0
  RETURN
'K_STOPS says whether a page may end after a row (1), or must (2).
@K_END_ROW
  K_ROW$[K_ROWS] = K_LINE$ + "\n": K_SIZES[K_ROWS] = K_USED + 2: K_LINKS[K_ROWS] = K_IN_ROW
  K_TALLS[K_ROWS] = 1 + (K_COL > {width}) * FLOOR(K_COL / {width})
  K_ROWS = K_ROWS + 1: K_LINE$ = "": K_COL = 0: K_USED = 0: K_IN_ROW = 0
  IF K_ROWS > {rows} AND K_TEXT == 0 THEN K_MUTE = 1
  RETURN
@K_EMPTY_ROWS
  IF K_ROWS == 0 OR K_EMPTY == 0 THEN K_EMPTY = 0: RETURN
  IF K_STOPS[K_ROWS - 1] == 0 THEN K_STOPS[K_ROWS - 1] = 1
  K_ROW$[K_ROWS] = "\n": K_SIZES[K_ROWS] = 2: K_TALLS[K_ROWS] = 1
  K_ROWS = K_ROWS + 1: K_EMPTY = K_EMPTY - 1: GOTO @K_EMPTY_ROWS

@K_SPACE
  IF K_MUTE == 0 AND (K_WIDE > 0 OR (K_COL > 0 AND K_BLANKS == 0)) THEN K_DUE = 1
  RETURN
@K_GLUE
  IF K_MUTE == 0 THEN K_DUE = 0
  RETURN
@K_CLOSE
  IF K_COL + K_WIDE == 0 THEN RETURN
@K_BREAK
  IF K_MUTE OR K_IN_LINK GOTO @K_SPACE
  GOSUB @K_SET_WORD: K_DUE = 0: K_BLANKS = 0
  IF K_COL == 0 THEN K_EMPTY = K_EMPTY + (K_EMPTY < 2): RETURN
  K_STOPS[K_ROWS] = K_RUN > 0: K_RUN = 0: K_FULL_STOP = 0: GOTO @K_END_ROW
@K_PARAGRAPH
  GOSUB @K_CLOSE: IF K_MUTE + K_IN_LINK == 0 AND K_EMPTY < {gap} THEN K_EMPTY = {gap}
  RETURN
@K_PAUSE
  GOSUB @K_CLOSE: IF K_MUTE + K_IN_LINK == 0 AND K_ROWS > 0 THEN K_STOPS[K_ROWS - 1] = 2
  IF K_MUTE == 0 THEN K_PAUSED = K_ROWS
  RETURN
@K_CLEAR
  IF K_MUTE THEN RETURN
  IF K_TOP < K_ROWS THEN GOSUB @K_DROP_ROW: GOTO @K_CLEAR
  K_TOP = 0: K_ROWS = 0: K_TEXT = 0: K_RETURNS = 0: K_LINE$ = "": K_COL = 0: K_USED = 0
  K_WORD$ = "": K_WIDE = 0: K_HIDDEN = 0: K_BLANKS = 0: K_DUE = 0: K_EMPTY = 0: K_RUN = 0
  K_PAUSED = 0
  RETURN
'Ends the story's text, which has K_TEXT rows, and leaves an empty one before the links.
@K_MENU
  K_MUTE = 0: GOSUB @K_CLOSE: K_BLANKS = 0: K_TEXT = K_ROWS: K_EMPTY = 1
  IF K_ROWS THEN K_STOPS[K_ROWS - 1] = 1: K_PAUSED = K_PAUSED * (K_PAUSED < K_ROWS)
  RETURN

'Begins a link that does K_DO$ with K_TO. Its text is what is printed up to @K_LINK_END.
'K_NEEDED tells a solver whether it changes the world (3), makes room (1) or neither.
'With the \cR it is a link whatever follows, so its text is seen to decide nothing.
@K_LINK
  K_GOES$ = "{spare}": IF K_NEEDED == 1 THEN K_GOES$ = "{makes room}"
  IF K_NEEDED == 3 THEN K_GOES$ = "K_DO_"
  K_GOES$ = "@K_TURN:" + K_GOES$ + K_DO$ + STR$(K_TO)
@K_LINK_TO
  GOSUB @K_SET_WORD: K_WORD$ = "●\L[" + K_GOES$ + "]\cR": K_HIDDEN = LEN(K_GOES$) + 9
  K_WIDE = 1: K_IN_LINK = 1: K_DUE = 0
  RETURN
'A link with the text K_T$.
@K_PHRASE
  GOSUB @K_LINK: GOSUB @K_SAY
@K_LINK_END
  K_WORD$ = K_WORD$ + "\0": K_IN_LINK = 0: K_DUE = 0: K_BLANKS = K_COL > 0: K_RUN = 0
  GOSUB @K_SET_WORD: K_IN_ROW = K_IN_ROW + 1: IF K_FLOWS == 0 GOTO @K_CLOSE
  RETURN
