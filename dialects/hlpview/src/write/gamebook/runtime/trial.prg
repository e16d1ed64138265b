'Carries out the command on offer in silence, and takes it back. K_SUM is then a hash of what
'it changed, and K_REPLY of the author's texts. Dice are tried at their lowest and highest.
@K_TEST
  K_H1 = 0: K_H2 = 0: K_H3 = 0: K_REPLY = 0: K_CROWDED = 0: K_LUCK = 0
@K_TEST_1
  GOSUB @K_LOAD: K_TRIAL = 1: K_MUTE = 1: K_THROWS = 0: GOSUB {respond}
  K_CHANGES = K_END: IF K_END THEN K_AT = 0: K_NOW = -1: GOSUB @K_MIX
  GOSUB @K_UNDO
  IF K_THROWS > 0 AND K_LUCK == 0 THEN K_LUCK = 1: GOTO @K_TEST_1
  K_SUM = K_H1 + K_H2 * 719 + K_H3 / 1024: K_LUCK = 0: K_THROWS = 0
  RETURN

'Notes that cell K_AT held K_WAS before the trial.
@K_KEEP
  IF K_TRIAL == 0 OR K_KEPT[K_AT] THEN RETURN
  K_KEPT[K_AT] = 1: K_CELLS[K_LOGGED] = K_AT: K_OLD[K_LOGGED] = K_WAS: K_LOGGED = K_LOGGED + 1
  RETURN
@K_UNDO
  IF K_LOGGED == 0 THEN K_TRIAL = 0: K_MUTE = 0: K_STOP = 0: K_END = 0: RETURN
  K_LOGGED = K_LOGGED - 1: K_AT = K_CELLS[K_LOGGED]: K_WAS = K_OLD[K_LOGGED]: K_NOW = K_WAS
  K_KEPT[K_AT] = 0: K_CELLS[K_LOGGED] = 0: K_OLD[K_LOGGED] = 0: GOSUB @K_PUT_BACK
  IF K_NOW != K_WAS THEN K_CHANGES = K_CHANGES + 1: GOSUB @K_MIX
  GOTO @K_UNDO

'Adds K_AT and K_NOW to the hash, in three parts whose products BASIC can hold.
@K_MIX
  K_X = ABS(K_AT % 719 * 359 + K_NOW % 719 * 97 + K_LUCK * 41 + 11) % 719
  K_H1 = (K_H1 + K_X * K_X % 719 * K_X % 719) % 719
  K_X = ABS(K_AT % 701 * 113 + K_NOW % 701 * 271 + K_LUCK * 59 + 23) % 701
  K_H2 = (K_H2 + K_X * K_X % 701 * K_X % 701) % 701
  K_X = ABS(K_AT % 683 * 199 + K_NOW % 683 * 431 + K_LUCK * 83 + 37) % 683
  K_H3 = (K_H3 + K_X * K_X % 683 * K_X % 683) % 683
  RETURN

'K_DIE becomes a number below K_SIDES. A trial throws no dice, and counts throw K_AT as a change.
'A rule may loop until it is lucky, so later throws go through all sides, and at last give up.
@K_THROW
  IF K_TRIAL == 0 THEN K_DIE = RND(K_SIDES): RETURN
  K_THROWS = K_THROWS + 1: K_NOW = -9 - K_THROWS: GOSUB @K_MIX
  K_DIE = K_LUCK * (K_SIDES - 1): K_END = K_THROWS > 300
  IF K_THROWS > 60 AND K_SIDES > 0 THEN K_DIE = K_THROWS % K_SIDES
  RETURN
'K_DIE becomes a number from K_LOW to K_SIDES.
@K_ROLL
  K_DIE = K_SIDES: IF K_SIDES <= K_LOW THEN RETURN
  K_SIDES = K_SIDES - K_LOW + 1: GOSUB @K_THROW: K_DIE = K_DIE + K_LOW
  RETURN
'A trial answers a question as it throws dice.
@K_GUESS
  K_SIDES = K_HIGHEST: K_HIGHEST = 0: K_OPTIONAL = 0: IF K_SIDES < 1 THEN RETURN
  K_THROWS = K_THROWS + 24: GOSUB @K_THROW: K_ANSWER = K_DIE + 1
  RETURN
