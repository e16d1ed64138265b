### Koine's own messages in English, in Fluent's syntax. docs/translating.md explains them.

## Lists and sentences

# Between the items of a list.
list-separator = ,{" "}
# Between two sentences.
sentence-separator = {" "}

## A book's three buttons. Each is one word in lower case, which presses the button when typed.

button-prev = prev
button-back = back
button-next = next

## Input that does not fit

story-over = The story is over. You can /undo, /restart, /load or /quit.
type-number = Type a number from 1 to { $highest }.
type-number-or-none = Type a number from 1 to { $highest }, or an empty line for none.
# $yes and $no are single letters.
type-yes-or-no = Type { $yes } or { $no }.
# $choices is a list of link-choice and the buttons' words.
not-on-offer = That is not on offer. Type { $choices }, or /help.
link-choice =
    { $count ->
        [1] 1 or the link's text
       *[other] a link's number (1 to { $count }) or text
    }
dead-end = Nothing leads on from here. You can /undo, /restart or /quit.
line-too-long = That line is longer than the limit of 64 KiB.
no-key-due = The story is not waiting for that key.
no-timer-due = The story has no timer running.
no-such-key = A key is one character, or space, return, escape, delete, up, down, left, right, or func1 to func12.

## Habits of typing

not-done = Not done: { $rest }
command-too-long = A command may have at most { $longest } words.
nothing-to-repeat = There is no command to repeat.
nothing-to-correct = The last command has no unknown word to correct.
oops-what = Type the right word after "oops".
needs-own-line = "{ $word }" needs a line of its own.
no-referent = I do not know what "{ $word }" means here.
nothing-for-all = There is nothing to do that with.
too-few = There are not that many, only { $count }.
unknown-exception = I do not know what "{ $words }" is, so I have done nothing.
one-at-a-time = One at a time, please.

## The sentence parser, in a story that has no replies of its own

no-verb = Begin with a verb.
unknown-word = I do not know the word "{ $word }".
no-pattern = I do not understand that. Try { $examples }.
incomplete = Something is missing. Try { $examples }.
which-thing = What do you want to { $verb }?
which-way = Which way?
not-here = You see nothing like that here.
out-of-reach = You cannot reach { $thing }.
ambiguous = Do you mean { $things }?
or = or
something = something
somebody = somebody

## The player's commands. Those with / have the same names in every language.

help-book = Follow a link by its number or its text, or type prev, back or next.
help-parser =
    Type what you want to do, in the story's language.
    A line may hold several commands (get lamp. n) or objects (get lamp and key; drop all but lamp).
    "it" and "them" are the last objects, "again" repeats a command, and "oops WORD" mends a typo.
    undo, save, restore, restart, script, help and quit also work without the /.
help-own-parser = This story reads your commands by itself. Many know "help" or "about".
help-commands =
    /undo             take back the last move
    /save [NAME]      save the game
    /load [NAME]      load a saved game, or a save's file; also /restore
    /restart          begin again
    /games            list your other games
    /resume N         go on with one of them
    /transcript FILE  write the game's text to a file; /transcript off stops
    /help             show this list
    /quit             leave
no-such-command = There is no such command. /help lists them.
nothing-to-inspect = There is no such object or variable.
undone = Undone.
undone-line = Undone. Taken back: { $line }
nothing-to-undo = There is nothing to undo.

## Saves. $name is save-name or slot-name. $cause is one of the causes below.

save-name = "{ $name }"
slot-name = slot { $slot }
# $command is /load with the save's name.
saved-as = Saved as { $name }. { $command } brings it back.
loaded = Loaded { $name }.
bad-save-name = The name of a save is up to { $longest } letters, digits, spaces, - and _.
no-such-save = There is no save { $name }.
saved-are = Saved are: { $names }.
cannot-save = Cannot save { $name }: { $cause }.
cannot-load = Cannot load { $name }: { $cause }.

## A story's own dialogues, where it has no words for them. $yes and $no are single letters.

ask-save-slot = Save in which slot (1-{ $slots })?
ask-load-slot = Load which slot (1-{ $slots })?
ask-load = Load a saved game ({ $yes }/{ $no })?
ask-quit = Really quit ({ $yes }/{ $no })?
ask-save-first = Save first ({ $yes }/{ $no })?
ask-restart = Begin again ({ $yes }/{ $no })?
# $held is a place and its moves, or unreadable-save.
ask-replace = Slot { $slot } is in use: { $held }. Replace it ({ $yes }/{ $no })?
# $slots is a list of slot-in-use.
slots-in-use = In use: { $slots }.
slot-in-use = { $slot } ({ $held })
unreadable-save = a save that cannot be read
saved-in-slot = Saved in slot { $slot }.
cannot-save-in-slot = Cannot save in slot { $slot }: { $cause }.
ask-save-name = Save under which name? An empty line cancels.
ask-load-name = Load which save? An empty line cancels.
ask-transcript-file = Write the transcript to which file? An empty line cancels.
no-command-files = Koine does not record or replay files of commands. It reads commands from a pipe.
status-score = Score: { $score }  Moves: { $moves }
status-time = Time: { $time }

## Answers that may be typed, in lower case and with commas between. The English ones always work.

answers-yes = y, yes
answers-no = n, no
answers-resume = resume
answers-new-game = new, new game

## The shelf. A game is described by a list: its place, moves, game-ended, and its age.

moves =
    { $count ->
        [one] { $count } move
       *[other] { $count } moves
    }
game-ended = ended
# The counts are 2 or more.
just-now = just now
minutes-ago = { $count } minutes ago
hours-ago = { $count } hours ago
days-ago = { $count } days ago
last-game = Your last game: { $game }.
changed-since = The story has changed since.
more-games = /games lists { $count } more.
choose-again = The game goes on from here. Choose again.
no-other-game = You have no other game of this story.
how-to-resume = /resume N goes on with one of them, and keeps this one.
no-such-game = There is no such game. /games lists them.
cannot-resume = That game cannot be resumed: { $cause }.
cannot-resume-last = Your last game cannot be resumed: { $cause }. It is kept.
autosave-unreadable = An autosave cannot be read: { $cause }.
autosave-left = An autosave cannot be resumed: { $cause }. It is left as it is.
autosave-set-aside = An autosave cannot be resumed: { $cause }. It is set aside as { $file }.
cannot-autosave = The game cannot be saved automatically: { $cause }.

## After the story was edited

story-changed = The story has changed since this game was saved.
moves-replayed = Its moves were played again in the new version.
# $parts is a list of those below.
dropped = Dropped from the save: { $parts }.
dropped-and-more = Dropped from the save: { $parts } and { $count } more.
# $kind is place, thing, direction, state, verb, word, text, routine, attribute or variable.
part-named = { $kind } `{ $name }`
part-place-of = the place of `{ $name }`
part-state-of = the state of `{ $name }`
part-exit = exit `{ $direction }` of `{ $place }`
part-value = the value { $value } of `{ $name }` (now { $now })
turn-begins-again = Its last turn begins again, without your answers.
runs-differently = This game now runs differently. /games keeps it as it was in the earlier story.

## Causes. Each follows a colon, and has no full stop. "It" is a save or a game.

cause-not-saved = nothing is saved there
cause-not-on-shelf = it is no longer on the shelf
cause-too-large = it is larger than the limit of 64 MiB
cause-would-be-too-large = it would be larger than the limit of 64 MiB
cause-foreign = Koine did not write it
cause-other-story = it belongs to another story
cause-damaged-at = it is damaged at line { $line }
cause-later-format = it has format { $format }, and this Koine reads up to format { $latest }
cause-no-place = the story has changed, and has no place `{ $name }`
cause-misplaced = it is damaged: `{ $name }` lies in an impossible place
cause-no-boundary = it is damaged: it begins in the middle of a turn
cause-no-quetzal = it is no Quetzal file
cause-changed-without-moves = the story has changed, and the moves that led there are not known
cause-other-release = it belongs to another story or version: release { $release }, serial number { $serial }
cause-inputs-refused = the story does not take its last inputs
cause-moves-unknown = its first moves are no longer known
cause-moves-do-not-fit = its moves no longer fit
cause-link-gone = one of its links is gone
cause-damaged = it is damaged
cause-gone = it is gone
cause-folder = it is a folder
cause-no-file = it is not an ordinary file
cause-missing-folder = it has `..` after a folder that does not exist
cause-other-file = a file that Koine did not write is there, and is left alone
cause-no-transcript = a file that is no transcript is there
cause-no-data-folder = there is no data folder; choose a folder with --saves
cause-no-free-name = no name is free
cause-in-file = { $file }: { $cause }
# $text is the operating system's own wording. $kind is not-found, denied, read-only, full or other.
cause-system =
    { $kind ->
       *[other] { $text }
    }

## Transcripts

# A file that begins with the words before $title is taken for a transcript, and added to.
transcript-heading = Transcript of { $title }
turns-left-out = Earlier turns are left out.
turns-in-transcript = The transcript has the earlier turns.
name-a-file = Name a file, as in /transcript game.txt
transcript-started = The transcript goes to { $file }.
transcript-stopped = The transcript has stopped.
transcript-failed = The transcript has stopped: { $cause }.
no-transcript = No transcript is being written.
cannot-write = Cannot write { $file }: { $cause }.

## What a conversion writes into a story

no-such-choice = That is not on offer.
type-to-save = Type { $word } to save the game.
type-to-load = Type { $word } to load a game.

## The terminal. Its hints share one row, so keep them short

press-a-key = Press a key
# The question in plain mode. The letters are the first of answers-yes and answers-no.
ask-resume = Resume? Type y, or n for a new game:
screen-resume = Resume?
# A single letter resumes at once. Where it would begin common commands, name the Enter key instead.
screen-resume-key = Y
screen-yes = yes
screen-new-game-key = N Enter
screen-new-game = new game
screen-more = more
screen-reads-on = Space reads on
screen-earlier = earlier text
screen-returns = PgDn returns
screen-range = 1 to { $highest }
screen-declines = Esc declines
screen-yes-or-no = { $yes } or { $no }
screen-choose = ↑↓ choose
screen-follows = Enter follows
screen-completes = Tab completes
screen-scrolls = PgUp scrolls
screen-commands = / for commands
screen-slash = // sends a /
screen-name = Type a name
screen-paused = Paused

## The server

# Leave a space after the address, or a terminal takes what follows for a part of it.
serving = { $title } is at { $address } until you press Ctrl-C.
cannot-start = The story cannot start: { $cause }.
input-is-stale = Your input was for the earlier story. Choose again.
close-this-tab = You can close this tab now.
transcript-is-download = Nothing is being written. In a browser the transcript is a download.
stays-behind = This game stays on the earlier version of the story: { $cause }.

## The browser's page. It fills in the variables itself, so these messages have no selectors

# The buttons at the top, which must share one row on a phone.
page-undo = Undo
page-save = Save
page-load = Load
page-restart = Restart
page-transcript = Transcript
page-console = Console
page-music = Music
page-appearance = Appearance
page-menu = Menu
page-close = Close
page-more = More
# The page's parts. Only screen readers say most of these.
page-game = Game
page-where = Where you are
page-surroundings = Surroundings
page-story = Story
page-choices = Choices
page-your-move = Your move
page-send = Send
page-link = Link { $number }
page-window = Status and menus
page-keys = Keys
page-key-escape = Esc
page-key-left = Left
page-key-up = Up
page-key-down = Down
page-key-right = Right
page-key-space = Space
page-key-enter = Enter
# The buttons above the prompt.
page-prev = ‹ Prev
page-back = Back
page-next = Next ›
page-continue = Continue
page-resume = Resume
page-start-afresh = Start afresh
page-other-games = Other games
page-story-over = The story is over.
page-undo-last = Undo the last move
page-play-again = Play again
page-yes = Yes
page-no = No
page-in-use = { $slot } (in use)
page-cancel = Cancel
# Hints in the empty prompt.
page-hint-continue = Press Enter to continue
page-hint-resume = Press Enter to resume
page-hint-range = 1 to { $highest }
page-hint-yes-or-no = { $yes } or { $no }
page-hint-link = Choose a link, or type its text
page-hint-command = Type what you want to do, or /help
page-hint-key = Press a key, or / for commands
page-hint-name = Type a name
# Notices. Words between backticks are shown as code.
page-needs-script = This player needs JavaScript.
page-cannot-run = This browser cannot run the game: { $cause }
page-damaged = This file is damaged or cut short. Get a new copy.
page-storage-denied = This browser does not let the page keep your games. They last until you close it, unless you download a save.
page-storage-full = The browser's storage is full. Your new moves and saves last until you close the page, unless you download a save.
page-offline = Koine is not answering. Start `koine serve` again, and this page will carry on.
page-not-answering = Koine is not answering.
page-problems = The story has errors. The last good version is still running.
page-has-errors = The story has errors.
page-followed = The story has changed, and this game has followed it.
page-carried-over = The change could not be applied to the turns so far. Their text is the old version's, and the game goes on from here in the new one.
page-script-begun = This download has the game so far. Another follows when you end the transcript.
page-game-gone = This tab's game is no longer kept.
page-game-gone-unsaved = This tab's game is no longer kept. Nothing was saved or loaded.
# $offer is last-game and the sentences that follow it.
page-offer = { $offer } Resume it, or start afresh?
# The dialogs.
page-save-heading = Save the game
page-save-name = Name
page-replaces = This replaces the save of that name.
page-just-taken = Another game has just been saved under that name. Save again to replace it.
page-unsaved-gone = Nothing is saved: this game is gone.
page-unsaved-offline = Nothing is saved: Koine is not answering.
page-load-heading = Load a game
page-slot = Slot { $slot }
page-no-saves = Nothing is saved yet.
page-save-and-download = Save and download
page-download = Download
page-download-save = Download { $name }
page-load-file = Load from a file…
page-shelf-heading = Your other games
page-colours = Colours
page-colours-story = The story's own, if it has any
page-colours-system = As the system
page-colours-light = Light
page-colours-dark = Dark
page-type = Type
page-type-serif = Serif
page-type-sans = Sans serif
page-type-mono = Fixed width
page-size = Size
page-done = Done
