### Koine's own messages in German. The comments in en.ftl say what each is for.

## Lists and sentences

list-separator = ,{" "}
sentence-separator = {" "}

## A book's three buttons

button-prev = vorige
button-back = zurück
button-next = weiter

## Input that does not fit

story-over = Die Geschichte ist zu Ende. Dir bleiben /undo, /restart, /load und /quit.
type-number = Gib eine Zahl von 1 bis { $highest } ein.
type-number-or-none = Gib eine Zahl von 1 bis { $highest } ein, oder eine leere Zeile zum Abbrechen.
type-yes-or-no = Antworte mit { $yes } oder { $no }.
not-on-offer = Das geht hier nicht. Zur Wahl stehen: { $choices }. /help zeigt mehr.
link-choice =
    { $count ->
        [1] 1, der Text des Links
       *[other] die Nummer eines Links (1 bis { $count }), sein Text
    }
dead-end = Hier geht es nicht weiter. Dir bleiben /undo, /restart und /quit.
line-too-long = Die Zeile ist länger als die erlaubten 64 KiB.
no-key-due = Die Geschichte wartet nicht auf diese Taste.
no-timer-due = In der Geschichte läuft gerade keine Uhr.
no-such-key = Eine Taste ist ein Zeichen oder space, return, escape, delete, up, down, left, right, func1 bis func12.

## Habits of typing

not-done = Nicht ausgeführt: { $rest }
command-too-long = Ein Befehl darf höchstens { $longest } Wörter haben.
nothing-to-repeat = Es gibt keinen Befehl zum Wiederholen.
nothing-to-correct = Im letzten Befehl gibt es kein unbekanntes Wort zu verbessern.
oops-what = Schreib das richtige Wort hinter „äh“.
needs-own-line = „{ $word }“ braucht eine eigene Zeile.
no-referent = Ich weiß nicht, was du mit „{ $word }“ meinst.
nothing-for-all = Es gibt nichts, womit das ginge.
too-few = So viele sind nicht da, nur { $count }.
unknown-exception = Ich weiß nicht, was du mit „{ $words }“ meinst, und habe deshalb nichts getan.
one-at-a-time = Bitte eins nach dem anderen.

## The sentence parser, in a story that has no replies of its own

no-verb = Beginne mit einem Verb.
unknown-word = Das Wort „{ $word }“ kenne ich nicht.
no-pattern = Das verstehe ich nicht. Versuche es so: { $examples }.
incomplete = Da fehlt noch etwas. Versuche es so: { $examples }.
which-thing = Was willst du { $verb }?
which-way = In welche Richtung?
not-here = So etwas siehst du hier nicht.
out-of-reach = Du kommst nicht an { $thing } heran.
ambiguous = Meinst du { $things }?
or = oder
something = etwas
somebody = jemandem

## The player's commands

help-book = Gib die Nummer oder den Text eines Links ein, um ihm zu folgen, oder vorige, zurück oder weiter.
help-parser =
    Gib auf Deutsch ein, was du tun möchtest.
    Eine Zeile kann mehrere Befehle (nimm ring dann n) oder Dinge (nimm alles außer hut) enthalten.
    „ihn“, „sie“ und „es“ meinen das letzte Ding, „nochmal“ wiederholt, „äh WORT“ behebt einen Tippfehler.
    Ohne / gehen auch rückgängig (oder undo), speichern, laden, neustart, hilfe und ende.
help-own-parser = Diese Geschichte liest deine Befehle selbst. Viele kennen „hilfe“ oder „info“.
help-commands =
    /undo              den letzten Zug zurücknehmen
    /save [NAME]       das Spiel speichern
    /load [NAME]       einen Spielstand oder seine Datei laden; auch /restore
    /restart           von vorn beginnen
    /games             deine anderen Partien auflisten
    /resume N          eine davon fortsetzen
    /transcript DATEI  mitschreiben, bis /transcript off
    /help              diese Liste zeigen
    /quit              beenden
no-such-command = Diesen Befehl gibt es nicht. /help zählt alle auf.
nothing-to-inspect = Es gibt kein solches Objekt und keine solche Variable.
undone = Der Zug ist zurückgenommen.
undone-line = Zurückgenommen: { $line }
nothing-to-undo = Es gibt nichts zurückzunehmen.

## Saves

save-name = „{ $name }“
slot-name = Platz { $slot }
saved-as = Gespeichert als { $name }. Mit { $command } kehrst du hierher zurück.
loaded = { $name } ist geladen.
bad-save-name = Der Name eines Spielstands besteht aus bis zu { $longest } Buchstaben, Ziffern, Leerzeichen, - und _.
no-such-save = Unter { $name } ist nichts gespeichert.
saved-are = Es gibt: { $names }.
cannot-save = { $name } lässt sich nicht speichern: { $cause }.
cannot-load = { $name } lässt sich nicht laden: { $cause }.

## A story's own dialogues

ask-save-slot = Auf welchem Platz möchtest du speichern (1-{ $slots })?
ask-load-slot = Welchen Platz möchtest du laden (1-{ $slots })?
ask-load = Möchtest du einen Spielstand laden ({ $yes }/{ $no })?
ask-quit = Möchtest du wirklich aufhören ({ $yes }/{ $no })?
ask-save-first = Vorher speichern ({ $yes }/{ $no })?
ask-restart = Von vorn beginnen ({ $yes }/{ $no })?
ask-replace = Platz { $slot } ist belegt: { $held }. Überschreiben ({ $yes }/{ $no })?
slots-in-use = Belegt: { $slots }.
slot-in-use = { $slot } ({ $held })
unreadable-save = ein unlesbarer Spielstand
saved-in-slot = Auf Platz { $slot } gespeichert.
cannot-save-in-slot = Auf Platz { $slot } lässt sich nicht speichern: { $cause }.
ask-save-name = Unter welchem Namen möchtest du speichern? Eine leere Zeile bricht ab.
ask-load-name = Welchen Spielstand möchtest du laden? Eine leere Zeile bricht ab.
ask-transcript-file = In welche Datei soll die Mitschrift? Eine leere Zeile bricht ab.
no-command-files = Koine zeichnet keine Befehlsdateien auf und spielt keine ab. Es liest Befehle aus einer Pipe.
status-score = Punkte: { $score }  Züge: { $moves }
status-time = Zeit: { $time }

## Answers that may be typed

answers-yes = j, ja
answers-no = n, nein
answers-resume = fortsetzen, weiterspielen
answers-new-game = neu, neues spiel, neustart

## The shelf

moves =
    { $count ->
        [one] { $count } Zug
       *[other] { $count } Züge
    }
game-ended = beendet
just-now = gerade eben
minutes-ago = vor { $count } Minuten
hours-ago = vor { $count } Stunden
days-ago = vor { $count } Tagen
last-game = Deine letzte Partie: { $game }.
changed-since = Die Geschichte wurde seitdem geändert.
more-games =
    { $count ->
        [one] /games zeigt eine weitere.
       *[other] /games zeigt { $count } weitere.
    }
choose-again = Das Spiel geht hier weiter. Wähle noch einmal.
no-other-game = Du hast keine andere Partie dieser Geschichte.
how-to-resume = Mit /resume N setzt du eine davon fort; die jetzige bleibt erhalten.
no-such-game = Diese Partie gibt es nicht. /games zählt alle auf.
cannot-resume = Diese Partie lässt sich nicht fortsetzen: { $cause }.
cannot-resume-last = Deine letzte Partie lässt sich nicht fortsetzen: { $cause }. Sie bleibt erhalten.
autosave-unreadable = Ein automatischer Spielstand lässt sich nicht lesen: { $cause }.
autosave-left = Ein automatischer Spielstand lässt sich nicht fortsetzen: { $cause }. Er bleibt, wie er ist.
autosave-set-aside = Ein automatischer Spielstand lässt sich nicht fortsetzen: { $cause }. Er liegt jetzt unter { $file }.
cannot-autosave = Das Spiel lässt sich nicht automatisch speichern: { $cause }.

## After the story was edited

story-changed = Die Geschichte wurde geändert, seit dieses Spiel gespeichert wurde.
moves-replayed = Die Züge wurden in der neuen Fassung noch einmal gespielt.
dropped = Aus dem Spielstand verworfen: { $parts }.
dropped-and-more =
    Aus dem Spielstand verworfen: { $parts } und { $count ->
        [one] ein weiterer Eintrag
       *[other] { $count } weitere Einträge
    }.
part-named =
    { $kind ->
        [place] der Ort
        [thing] das Objekt
        [direction] die Richtung
        [state] der Zustand
        [verb] das Verb
        [word] das Wort
        [text] der Text
        [routine] die Routine
        [attribute] das Attribut
       *[variable] die Variable
    } `{ $name }`
part-place-of = der Ort von `{ $name }`
part-state-of = der Zustand von `{ $name }`
part-exit = der Ausgang `{ $direction }` von `{ $place }`
part-value = der Wert { $value } von `{ $name }` (jetzt { $now })
turn-begins-again = Der letzte Zug beginnt von vorn, ohne deine Antworten.
runs-differently = Diese Partie verläuft jetzt anders. Unter /games bleibt sie so, wie sie in der früheren Fassung war.

## Causes. A whole sentence after a colon begins with a capital.

cause-not-saved = Dort ist nichts gespeichert
cause-not-on-shelf = Sie wird nicht mehr aufbewahrt
cause-too-large = Die Datei ist größer als die erlaubten 64 MiB
cause-would-be-too-large = Die Datei wäre größer als die erlaubten 64 MiB
cause-foreign = Die Datei stammt nicht von Koine
cause-other-story = Der Spielstand gehört zu einer anderen Geschichte
cause-damaged-at = Die Datei ist in Zeile { $line } beschädigt
cause-later-format = Die Datei hat Format { $format }, und dieses Koine liest nur bis Format { $latest }
cause-no-place = Die Geschichte wurde geändert und hat keinen Ort `{ $name }` mehr
cause-misplaced = Die Datei ist beschädigt, `{ $name }` liegt an einem unmöglichen Ort
cause-no-boundary = Die Datei ist beschädigt, sie beginnt mitten in einem Zug
cause-no-quetzal = Es ist keine Quetzal-Datei
cause-changed-without-moves = Die Geschichte wurde geändert, und die Züge bis dorthin sind nicht bekannt
cause-other-release = Der Spielstand gehört zu einer anderen Geschichte oder Fassung, Release { $release }, Seriennummer { $serial }
cause-inputs-refused = Die Geschichte nimmt die letzten Eingaben nicht an
cause-moves-unknown = Die ersten Züge sind nicht mehr bekannt
cause-moves-do-not-fit = Die Züge passen nicht mehr
cause-link-gone = Einen der gewählten Links gibt es nicht mehr
cause-damaged = Die Datei ist beschädigt
cause-gone = Die Datei ist verschwunden
cause-folder = Das ist ein Ordner
cause-no-file = Das ist keine gewöhnliche Datei
cause-missing-folder = Im Pfad steht `..` nach einem Ordner, den es nicht gibt
cause-other-file = Dort liegt eine Datei, die nicht von Koine stammt; sie bleibt unberührt
cause-no-transcript = Dort liegt eine Datei, die keine Mitschrift ist
cause-no-data-folder = Es gibt keinen Datenordner; wähle einen mit --saves
cause-no-free-name = Es ist kein Name mehr frei
cause-in-file = { $file }: { $cause }
cause-system =
    { $kind ->
        [not-found] Die Datei oder den Ordner gibt es nicht
        [denied] Dazu fehlt die Berechtigung
        [read-only] Der Datenträger ist schreibgeschützt
        [full] Der Datenträger ist voll
       *[other] { $text }
    }

## Transcripts

transcript-heading = Mitschrift von { $title }
turns-left-out = Frühere Züge sind ausgelassen.
turns-in-transcript = Die früheren Züge stehen in der Mitschrift.
name-a-file = Nenne eine Datei, etwa /transcript spiel.txt
transcript-started = Die Mitschrift geht nach { $file }.
transcript-stopped = Die Mitschrift ist beendet.
transcript-failed = Die Mitschrift ist abgebrochen: { $cause }.
no-transcript = Es läuft keine Mitschrift.
cannot-write = { $file } lässt sich nicht schreiben: { $cause }.

## What a conversion writes into a story

no-such-choice = Das steht nicht zur Wahl.
type-to-save = Gib { $word } ein, um das Spiel zu speichern.
type-to-load = Gib { $word } ein, um einen Spielstand zu laden.

## The terminal

press-a-key = Drück eine Taste
ask-resume = Fortsetzen? Gib j ein, oder n für ein neues Spiel:
screen-resume = Fortsetzen?
screen-resume-key = J
screen-yes = ja
screen-new-game-key = N Enter
screen-new-game = neues Spiel
screen-more = mehr
screen-reads-on = Leertaste liest weiter
screen-earlier = früherer Text
screen-returns = Bild↓ führt zurück
screen-range = 1 bis { $highest }
screen-declines = Esc bricht ab
screen-yes-or-no = { $yes } oder { $no }
screen-choose = ↑↓ wählt
screen-follows = Enter bestätigt
screen-completes = Tab ergänzt
screen-scrolls = Bild↑ blättert
screen-commands = / für Befehle
screen-slash = // sendet ein /
screen-name = Gib einen Namen ein
screen-paused = Angehalten

## The server

serving = { $title } läuft unter { $address } (Strg-C beendet den Server).
cannot-start = Die Geschichte lässt sich nicht starten: { $cause }.
input-is-stale = Deine Eingabe galt der früheren Fassung der Geschichte. Wähle noch einmal.
close-this-tab = Du kannst diesen Tab jetzt schließen.
transcript-is-download = Es wird nichts mitgeschrieben. Im Browser lädst du die Mitschrift herunter.
stays-behind = Diese Partie bleibt bei der früheren Fassung der Geschichte: { $cause }.

## The browser's page

page-undo = Rückgängig
page-save = Speichern
page-load = Laden
page-restart = Neustart
page-transcript = Mitschrift
page-console = Konsole
page-music = Musik
page-appearance = Darstellung
page-menu = Menü
page-close = Schließen
page-more = Mehr
page-game = Spiel
page-where = Wo du bist
page-surroundings = Umgebung
page-story = Geschichte
page-choices = Auswahl
page-your-move = Dein Zug
page-send = Senden
page-link = Link { $number }
page-window = Status und Menüs
page-keys = Tasten
page-key-escape = Esc
page-key-left = Links
page-key-up = Hoch
page-key-down = Runter
page-key-right = Rechts
page-key-space = Leer
page-key-enter = Enter
page-prev = ‹ Vorige
page-back = Zurück
page-next = Weiter ›
page-continue = Weiter
page-resume = Fortsetzen
page-start-afresh = Neu beginnen
page-other-games = Andere Partien
page-story-over = Die Geschichte ist zu Ende.
page-undo-last = Letzten Zug zurücknehmen
page-play-again = Noch einmal spielen
page-yes = Ja
page-no = Nein
page-in-use = { $slot } (belegt)
page-cancel = Abbrechen
page-hint-continue = Weiter mit Enter
page-hint-resume = Fortsetzen mit Enter
page-hint-range = 1 bis { $highest }
page-hint-yes-or-no = { $yes } oder { $no }
page-hint-link = Wähle einen Link oder gib seinen Text ein
page-hint-command = Gib einen Befehl ein, oder /help
page-hint-key = Drücke eine Taste, oder / für Befehle
page-hint-name = Gib einen Namen ein
page-needs-script = Diese Seite braucht JavaScript.
page-cannot-run = Dieser Browser kann das Spiel nicht ausführen: { $cause }
page-damaged = Diese Datei ist beschädigt oder unvollständig. Besorge dir eine neue Kopie.
page-storage-denied = Dieser Browser lässt die Seite keine Partien aufbewahren. Sie enden mit dem Schließen der Seite, wenn du keinen Spielstand herunterlädst.
page-storage-full = Der Speicher des Browsers ist voll. Neue Züge und Spielstände gehen mit dem Schließen der Seite verloren, wenn du keinen Spielstand herunterlädst.
page-offline = Koine antwortet nicht. Starte `koine serve` neu, dann geht es hier weiter.
page-not-answering = Koine antwortet nicht.
page-problems = Die Geschichte enthält Fehler. Die letzte fehlerfreie Fassung läuft weiter.
page-has-errors = Die Geschichte enthält Fehler.
page-followed = Die Geschichte wurde geändert, und diese Partie ist ihr gefolgt.
page-carried-over = Die Änderung ließ sich nicht auf die bisherigen Züge anwenden. Ihr Text stammt aus der alten Fassung, und die Partie geht hier in der neuen weiter.
page-script-begun = Dieser Download enthält das bisherige Spiel. Ein weiterer folgt, wenn du die Mitschrift beendest.
page-game-gone = Die Partie dieses Tabs wird nicht mehr aufbewahrt.
page-game-gone-unsaved = Die Partie dieses Tabs wird nicht mehr aufbewahrt. Es wurde nichts gespeichert oder geladen.
page-offer = { $offer } Möchtest du fortsetzen oder neu beginnen?
page-save-heading = Spiel speichern
page-save-name = Name
page-replaces = Das ersetzt den Spielstand dieses Namens.
page-just-taken = Unter diesem Namen wurde gerade eine andere Partie gespeichert. Speichere noch einmal, um sie zu ersetzen.
page-unsaved-gone = Nichts gespeichert: Diese Partie gibt es nicht mehr.
page-unsaved-offline = Nichts gespeichert: Koine antwortet nicht.
page-load-heading = Spielstand laden
page-slot = Platz { $slot }
page-no-saves = Noch ist nichts gespeichert.
page-save-and-download = Speichern und herunterladen
page-download = Herunterladen
page-download-save = Herunterladen: { $name }
page-load-file = Aus einer Datei laden…
page-shelf-heading = Deine anderen Partien
page-colours = Farben
page-colours-story = Wie die Geschichte
page-colours-system = Wie das System
page-colours-light = Hell
page-colours-dark = Dunkel
page-type = Schrift
page-type-serif = Mit Serifen
page-type-sans = Ohne Serifen
page-type-mono = Feste Breite
page-size = Größe
page-done = Fertig
