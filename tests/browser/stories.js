// Small stories and the files that go with them.

import { crc32, deflateSync } from "node:zlib";

export const WELL = `@eng.adh
[System]
Title=The <i>Well</i>
StatusLine=Holes: %holes%
BgColor=1
FgColor=15
[Locations]
#1,Yard,yard.png,0,2
A yard with a dry well.
#2,Lane,lane.png,0,0,1
A muddy lane.
[Verbs]
#30,DIG
#31,LEAVE
#32,PONDER
#33,CHOOSE
#34,RECITE
#35,DOZE
[Vars]
holes,answer
[Messages]
#1,Holes so far: %holes%.
#2,You think.
#3,<img src=x onerror=alert(1)> &amp; so on
#4,You chose %answer%.
#5,First line.${"\\More.".repeat(80)}
[Actions]
if verb dig
then inc holes, message 1
if verb ponder
then message 2, pause, message 3
if verb doze
then pause 1, message 2
if verb choose
then mchoice answer 3, message 4
if verb recite
then message 5
if verb leave
then quit
`;

export const BOOK = String.raw`@START
DATA "\M[7]\I[CARD,0,0,0,35,55,140,32]A fork.\n\L[@TABLE]Cards\n\L[@KANA]Kana\L[R:@TABLE]"
DATA ""
@TABLE
DATA "\M[7]\I[CARD,0,0,35,55,8,24]\I[LOST]Table\n\n"
DATA "     Upright:\n"
DATA "      ♠ 0/10♦10/10♥10/10♣ 6/10\n"
DATA "abcdefghijklmnopqrstuvwxyz \L[@START]return home?\L[R:@KANA]"
DATA ""
@KANA
DATA "\M[@STOP]ガｶﾞぱ!\L[B:@START]\L[R:@START]"
DATA ""
`;

/** A picture of one colour. */
export function png(width, height, colour) {
  const number = (value) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const chunk = (name, data) => {
    const body = Buffer.concat([Buffer.from(name), data]);
    return Buffer.concat([number(data.length), body, number(crc32(body))]);
  };
  const row = [0, ...Array(width).fill(colour).flat()];
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", Buffer.concat([number(width), number(height), Buffer.from([8, 2, 0, 0, 0])])),
    chunk("IDAT", deflateSync(Buffer.from(Array(height).fill(row).flat()))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

/** Silent MP3 frames of 26 ms each. */
export const mp3 = (frames) =>
  Buffer.concat(Array(frames).fill(Buffer.concat([Buffer.from("fffb9000", "hex")], 417)));

/** Links of every shape, diagrams, a heading with pictures, a long page, and an ending that prints nothing. */
export const ALMANAC = String.raw`@START
DATA "\I[SKY,0][\L[@SAVE]Save\0][\L[@BOARD]B\0]\n\n"
DATA "Some prose with \L[@CARDS]the cards\0 in the middle of it, which goes on for a while.\n\n"
DATA "●\L[@TABLE]Table\n●\L[@LONG]A long page, behind a link that is too long for one line of a phone\n"
DATA "\L[@LAST]Last\L[R:@BOARD]"
DATA ""
@BOARD
DATA "The cards are laid out on the table in front of you as follows:\n"
DATA "       [8]\n    [6]   [4]\n[0]    [5]\n♠♦♥♣♠♦♥[2]\n  [3]       [1]\n\n       [7]\n\n"
DATA "If it  is a slip, then this line is prose and nothing else.\nAnd this one has a second  slip.\n\n"
DATA "An old typist ends a sentence.   Then comes a slip of three spaces.\n\n"
DATA "  A verse has an indent,\n  and is no diagram.\n\n"
DATA "歩   ガ[Q]\n.      [Z]\L[B:@START]"
DATA ""
@CARDS
DATA "Swords\n\n\I[CARD,0,0,35,55,14,24]\I[CARD,0,0,35,55,62,24]\n\n\n\n\n\n\n\nCups\n\I[CARD,0,0,35,55,14,96]\L[B:@START]"
DATA ""
@TABLE
DATA "  \L[@START](1) \L[@START](2) \L[@START](3)\n  \L[@START](11)\L[@START](12)\L[@START](13)\L[B:@START]"
DATA ""
@LONG
${'DATA "More.\\n"\n'.repeat(60)}DATA "\L[@START]Return"
DATA ""
@LAST
DATA "Snow falls.\n\L[@:DONE]The end"
DATA ""
`;

export const ALMANAC_FILES = {
  "almanac.prg": ALMANAC,
  "SKY.png": png(256, 192, [0, 0, 200]),
  "CARD.png": png(256, 192, [200, 0, 0]),
};
