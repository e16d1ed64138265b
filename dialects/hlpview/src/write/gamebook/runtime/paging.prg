'Chooses the rows from K_TOP up to K_LAST for the next page, and goes to the place's page.
'The links, which take K_REST rows, share a page with as much of the text as has room.
@K_SHOW
  K_I = K_TEXT: K_J = 0: K_REST = 0
@K_SHOW_1
  K_J = K_J + K_LINKS[K_I]: K_X = K_I < K_ROWS AND K_J <= {links}
  IF K_X THEN K_REST = K_REST + K_TALLS[K_I]: K_I = K_I + 1: GOTO @K_SHOW_1
'On coming back from a thing's page, a description that has no room is left out.
  K_BRIEF = K_BRIEF AND K_TEXT + K_REST > {height}
@K_SHOW_2
  IF K_SIZES[K_TOP] == 2 OR (K_BRIEF AND K_TOP < K_TEXT) THEN GOSUB @K_DROP_ROW: GOTO @K_SHOW_2
  K_LAST = K_TOP: K_I = 0: K_J = 0: K_CUT = 0
@K_SHOW_3
  IF K_LAST >= K_ROWS GOTO @K_SHOW_5
  K_I = K_I + K_TALLS[K_LAST]: K_J = K_J + K_LINKS[K_LAST]: K_X = K_STOPS[K_LAST]
  IF K_I > {height} OR K_J > {links} GOTO @K_SHOW_4
  K_LAST = K_LAST + 1: IF K_X == 0 OR K_LAST > K_TEXT GOTO @K_SHOW_3
  IF K_X == 2 GOTO @K_SHOW_5
  K_CUT = K_LAST: IF K_LAST < K_PAUSED OR K_TEXT - K_TOP + K_REST <= {height} GOTO @K_SHOW_3
  IF K_LAST == K_TEXT OR (K_TEXT - K_LAST + K_REST <= {height} AND K_I > 5) GOTO @K_SHOW_5
  GOTO @K_SHOW_3
@K_SHOW_4
  IF K_CUT > K_TOP + 5 AND K_LAST <= K_TEXT THEN K_LAST = K_CUT
@K_SHOW_5
  K_BUTTONS$ = "": IF K_LAST < K_ROWS THEN K_BUTTONS$ = "\L[R:@K_TURN:K_DO_N0]\0"
'A reader may not know the buttons yet, so on the first page this one is a link too.
  K_I = K_OPENED == 0 AND K_LAST <= K_TEXT
  IF K_I THEN K_BUTTONS$ = "●\L[R:@K_TURN:K_DO_N0]\cR" + {next}
  IF K_RETURNS THEN K_BUTTONS$ = K_BUTTONS$ + "\L[B:@K_TURN:{spare}P0]\0"
  K_RETURNS = (K_RETURNS OR K_LAST > K_TEXT) AND K_LAST < K_ROWS
  K_OPENED = 1: R$ = K_PAGE$[K_HERE]
  RETURN

'Shows the page. A string holds 256 characters, so this calls itself for the rest.
'It calls no routine of a turn's, whose temporaries would then seem to last.
'If the viewer shows a page again, its rows are gone, and the book goes on to the next.
@K_TELL
  GOSUB @POP_RS: GOSUB @POP_RS
  IF K_LAST == 0 THEN R$ = "@K_TURN:K_DO_N0": RETURN
  K_TOLD$ = "": K_J = 0
@K_TELL_1
  IF K_TOP == K_LAST AND K_J < 170 GOTO @K_TELL_2
  K_J = K_J + K_SIZES[K_TOP]
  IF K_TOP == K_LAST OR K_J > 244 THEN R$ = "#" + K_TOLD$ + "\P[@K_TELL]": RETURN
  K_TOLD$ = K_TOLD$ + K_ROW$[K_TOP]: K_ROW$[K_TOP] = "": K_SIZES[K_TOP] = 0: K_TALLS[K_TOP] = 0
  K_LINKS[K_TOP] = 0: K_STOPS[K_TOP] = 0: K_TOP = K_TOP + 1: GOTO @K_TELL_1
@K_TELL_2
  IF K_LAST == K_ROWS THEN K_TOP = 0: K_ROWS = 0: K_TEXT = 0: K_PAUSED = 0
  R$ = "#" + K_TOLD$ + K_BUTTONS$: K_BUTTONS$ = "": K_LAST = 0
  RETURN
@K_DROP_ROW
  K_ROW$[K_TOP] = "": K_SIZES[K_TOP] = 0: K_TALLS[K_TOP] = 0: K_LINKS[K_TOP] = 0
  K_STOPS[K_TOP] = 0: K_TOP = K_TOP + 1
  RETURN
