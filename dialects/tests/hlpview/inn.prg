@INN
DATA "\P[@SIGN:guest] signed.\n\L[@DESK]Sign\n\L[@SAFE]Recall"
DATA ""

@SIGN
  GOSUB @POP_RS: WHO$ = R$
  R$ = "#" + STR$(N) + " " + WHO$
  RETURN

@DESK
DATA "\P[@KEEP] Done.\L[B:@INN]"
DATA ""

@KEEP
  N = N + 1: T = N * 10
  R$ = "@INN": GOSUB @PUSH_RS: GOSUB @HLP_SAVE
  R$ = "#Room " + STR$(T) + "."
  RETURN

@SAFE
DATA "\P[@FETCH]\L[B:@INN]"
DATA ""

@FETCH
  R$ = "nothing": GOSUB @PUSH_RS: GOSUB @HLP_LOAD
  R$ = "#Found " + R$ + "."
  RETURN
