### Koine's own messages in Italian. The comments in en.ftl say what each is for.

## Lists and sentences

list-separator = ,{" "}
sentence-separator = {" "}

## A book's three buttons

button-prev = precedente
button-back = indietro
button-next = avanti

## Input that does not fit

story-over = La storia è finita. Puoi usare /undo, /restart, /load o /quit.
type-number = Scrivi un numero da 1 a { $highest }.
type-number-or-none = Scrivi un numero da 1 a { $highest }, o lascia la riga vuota per rinunciare.
type-yes-or-no = Scrivi { $yes } o { $no }.
not-on-offer = Questa scelta non c'è. Scrivi { $choices }, oppure /help.
link-choice =
    { $count ->
        [1] 1 o il testo del collegamento
       *[other] il numero (da 1 a { $count }) o il testo di un collegamento
    }
dead-end = Da qui non si va oltre. Puoi usare /undo, /restart o /quit.
line-too-long = La riga supera il limite di 64 KiB.
no-key-due = La storia non aspetta questo tasto.
no-timer-due = Nella storia non c'è un timer attivo.
no-such-key = Un tasto è un carattere, oppure space, return, escape, delete, up, down, left, right, o da func1 a func12.

## Habits of typing

not-done = Non eseguito: { $rest }
command-too-long = Un comando può avere al massimo { $longest } parole.
nothing-to-repeat = Non c'è nessun comando da ripetere.
nothing-to-correct = Nell'ultimo comando non c'è nessuna parola sconosciuta da correggere.
oops-what = Dopo «oops» scrivi la parola giusta.
needs-own-line = «{ $word }» va scritto su una riga a parte.
no-referent = Non so a cosa ti riferisci con «{ $word }».
nothing-for-all = Non c'è niente con cui farlo.
too-few = Non ce ne sono abbastanza: solo { $count }.
unknown-exception = Non so cosa sia «{ $words }», quindi non ho fatto niente.
one-at-a-time = Una cosa alla volta, per favore.

## The sentence parser, in a story that has no replies of its own

no-verb = Comincia con un verbo.
unknown-word = Non conosco la parola «{ $word }».
no-pattern = Non ho capito. Prova con { $examples }.
incomplete = Manca qualcosa. Prova con { $examples }.
which-thing = Cosa vuoi { $verb }?
which-way = In quale direzione?
not-here = Qui non vedi nulla del genere.
out-of-reach = Non riesci a raggiungere { $thing }.
ambiguous = Intendi { $things }?
or = o
something = qualcosa
somebody = qualcuno

## The player's commands

help-book = Per seguire un collegamento scrivine il numero o il testo, oppure scrivi precedente, indietro o avanti.
help-parser =
    Scrivi in italiano quello che vuoi fare.
    Una riga può avere più comandi (prendi la chiave poi nord) o più oggetti (prendi tutto tranne la sciarpa).
    «prendilo» vale per l'ultimo oggetto, «ancora» ripete il comando, «oops PAROLA» corregge un refuso.
    Senza la / puoi scrivere annulla, salva, carica, ricomincia, aiuto e fine.
help-own-parser = Questa storia legge da sé i tuoi comandi. Molte conoscono «aiuto» o «info».
help-commands =
    /undo             annulla l'ultima mossa
    /save [NOME]      salva la partita
    /load [NOME]      carica una partita salvata o il suo file; anche /restore
    /restart          ricomincia da capo
    /games            elenca le tue altre partite
    /resume N         riprendi una di quelle
    /transcript FILE  trascrivi la partita, fino a /transcript off
    /help             mostra questo elenco
    /quit             esci
no-such-command = Questo comando non esiste. L'elenco è in /help.
nothing-to-inspect = Non c'è un oggetto o una variabile con questo nome.
undone = Mossa annullata.
undone-line = Mossa annullata: { $line }
nothing-to-undo = Non c'è niente da annullare.

## Saves

save-name = «{ $name }»
slot-name = slot { $slot }
saved-as = Partita salvata come { $name }. Per caricarla: { $command }
loaded = Partita caricata: { $name }.
bad-save-name = Il nome di un salvataggio può avere fino a { $longest } caratteri tra lettere, cifre, spazi, - e _.
no-such-save = Non c'è nessun salvataggio { $name }.
saved-are = Salvataggi disponibili: { $names }.
cannot-save = Impossibile salvare { $name }: { $cause }.
cannot-load = Impossibile caricare { $name }: { $cause }.

## A story's own dialogues

ask-save-slot = In quale slot vuoi salvare (1-{ $slots })?
ask-load-slot = Quale slot vuoi caricare (1-{ $slots })?
ask-load = Vuoi caricare una partita salvata ({ $yes }/{ $no })?
ask-quit = Vuoi davvero uscire ({ $yes }/{ $no })?
ask-save-first = Vuoi prima salvare ({ $yes }/{ $no })?
ask-restart = Vuoi ricominciare ({ $yes }/{ $no })?
ask-replace = Lo slot { $slot } è occupato: { $held }. Vuoi sovrascriverlo ({ $yes }/{ $no })?
slots-in-use = Slot occupati: { $slots }.
slot-in-use = { $slot } ({ $held })
unreadable-save = un salvataggio illeggibile
saved-in-slot = Partita salvata nello slot { $slot }.
cannot-save-in-slot = Impossibile salvare nello slot { $slot }: { $cause }.
ask-save-name = Con quale nome vuoi salvare? Una riga vuota annulla.
ask-load-name = Quale partita vuoi caricare? Una riga vuota annulla.
ask-transcript-file = In quale file vuoi la trascrizione? Una riga vuota annulla.
no-command-files = Koine non registra né riproduce file di comandi. Legge i comandi da una pipe.
status-score = Punti: { $score }  Mosse: { $moves }
status-time = Ora: { $time }

## Answers that may be typed

answers-yes = s, sì, si, si'
answers-no = n, no
answers-resume = riprendi, continua
answers-new-game = nuova, nuova partita, ricomincia

## The shelf

moves =
    { $count ->
        [one] { $count } mossa
       *[other] { $count } mosse
    }
game-ended = conclusa
just-now = poco fa
minutes-ago = { $count } minuti fa
hours-ago = { $count } ore fa
days-ago = { $count } giorni fa
last-game = La tua ultima partita: { $game }.
changed-since = Nel frattempo la storia è cambiata.
more-games =
    { $count ->
        [one] /games ne elenca un'altra.
       *[other] /games ne elenca altre { $count }.
    }
choose-again = La partita riprende da qui. Scegli di nuovo.
no-other-game = Non hai altre partite di questa storia.
how-to-resume = Con /resume N ne riprendi una, senza perdere questa.
no-such-game = Questa partita non esiste. L'elenco è in /games.
cannot-resume = Impossibile riprendere quella partita: { $cause }.
cannot-resume-last = Impossibile riprendere la tua ultima partita: { $cause }. Resta comunque conservata.
autosave-unreadable = Impossibile leggere un salvataggio automatico: { $cause }.
autosave-left = Impossibile riprendere un salvataggio automatico: { $cause }. Resta com'è.
autosave-set-aside = Impossibile riprendere un salvataggio automatico: { $cause }. È stato messo da parte come { $file }.
cannot-autosave = Impossibile salvare automaticamente la partita: { $cause }.

## After the story was edited

story-changed = La storia è cambiata da quando hai salvato questa partita.
moves-replayed = Le mosse sono state rigiocate nella nuova versione.
dropped = Dal salvataggio è stato scartato quanto segue: { $parts }.
dropped-and-more =
    Dal salvataggio è stato scartato quanto segue: { $parts } e { $count ->
        [one] un altro elemento
       *[other] altri { $count } elementi
    }.
part-named =
    { $kind ->
        [place] il luogo
        [thing] l'oggetto
        [direction] la direzione
        [state] lo stato
        [verb] il verbo
        [word] la parola
        [text] il testo
        [routine] la routine
        [attribute] l'attributo
       *[variable] la variabile
    } `{ $name }`
part-place-of = la posizione di `{ $name }`
part-state-of = lo stato di `{ $name }`
part-exit = l'uscita `{ $direction }` di `{ $place }`
part-value = il valore { $value } di `{ $name }` (ora { $now })
turn-begins-again = L'ultimo turno ricomincia, senza le tue risposte.
runs-differently = Ora questa partita va diversamente. In /games la ritrovi com'era nella versione precedente.

## Causes

cause-not-saved = lì non c'è niente di salvato
cause-not-on-shelf = non è più tra le partite conservate
cause-too-large = il file supera il limite di 64 MiB
cause-would-be-too-large = il file supererebbe il limite di 64 MiB
cause-foreign = il file non è stato scritto da Koine
cause-other-story = appartiene a un'altra storia
cause-damaged-at = il file è danneggiato alla riga { $line }
cause-later-format = il file è nel formato { $format }, e questo Koine legge fino al formato { $latest }
cause-no-place = la storia è cambiata e non ha più il luogo `{ $name }`
cause-misplaced = il file è danneggiato, `{ $name }` si trova in un posto impossibile
cause-no-boundary = il file è danneggiato, comincia a metà di un turno
cause-no-quetzal = non è un file Quetzal
cause-changed-without-moves = la storia è cambiata, e le mosse fatte fin lì non sono note
cause-other-release = appartiene a un'altra storia o versione: release { $release }, numero di serie { $serial }
cause-inputs-refused = la storia non ne accetta gli ultimi comandi
cause-moves-unknown = le sue prime mosse non sono più note
cause-moves-do-not-fit = le sue mosse non sono più valide
cause-link-gone = uno dei suoi collegamenti non esiste più
cause-damaged = il file è danneggiato
cause-gone = il file non c'è più
cause-folder = è una cartella
cause-no-file = non è un file normale
cause-missing-folder = il percorso ha `..` dopo una cartella che non esiste
cause-other-file = lì c'è un file non scritto da Koine, che resta intatto
cause-no-transcript = lì c'è un file che non è una trascrizione
cause-no-data-folder = manca una cartella per i dati; scegline una con --saves
cause-no-free-name = non c'è un nome libero
cause-in-file = { $file }: { $cause }
cause-system =
    { $kind ->
        [not-found] il file o la cartella non esiste
        [denied] permesso negato
        [read-only] il disco è in sola lettura
        [full] il disco è pieno
       *[other] { $text }
    }

## Transcripts

transcript-heading = Trascrizione di { $title }
turns-left-out = I turni precedenti sono omessi.
turns-in-transcript = I turni precedenti sono nella trascrizione.
name-a-file = Indica un file, ad esempio /transcript partita.txt
transcript-started = La trascrizione viene scritta in { $file }.
transcript-stopped = La trascrizione è terminata.
transcript-failed = La trascrizione si è interrotta: { $cause }.
no-transcript = Non c'è nessuna trascrizione in corso.
cannot-write = Impossibile scrivere { $file }: { $cause }.

## What a conversion writes into a story

no-such-choice = Questa scelta non c'è.
type-to-save = Scrivi { $word } per salvare la partita.
type-to-load = Scrivi { $word } per caricare una partita.

## The terminal

press-a-key = Premi un tasto
ask-resume = Vuoi riprenderla? Scrivi s, o n per una nuova partita:
screen-resume = Vuoi riprenderla?
screen-resume-key = Invio
screen-yes = sì
screen-new-game-key = N Invio
screen-new-game = nuova partita
screen-more = continua
screen-reads-on = Spazio prosegue
screen-earlier = testo precedente
screen-returns = PagGiù torna in fondo
screen-range = da 1 a { $highest }
screen-declines = Esc rinuncia
screen-yes-or-no = { $yes } o { $no }
screen-choose = ↑↓ sceglie
screen-follows = Invio conferma
screen-completes = Tab completa
screen-scrolls = PagSu scorre
screen-commands = / per i comandi
screen-slash = // invia una /
screen-name = Scrivi un nome
screen-paused = In pausa

## The server

serving = { $title } è all'indirizzo { $address } finché non premi Ctrl-C.
cannot-start = La storia non parte: { $cause }.
input-is-stale = Il tuo comando era per la versione precedente della storia. Scegli di nuovo.
close-this-tab = Ora puoi chiudere questa scheda.
transcript-is-download = Non si sta scrivendo nulla. Nel browser la trascrizione si scarica.
stays-behind = Questa partita resta alla versione precedente della storia: { $cause }.

## The browser's page

page-undo = Annulla
page-save = Salva
page-load = Carica
page-restart = Ricomincia
page-transcript = Trascrizione
page-console = Console
page-music = Musica
page-appearance = Aspetto
page-menu = Menu
page-close = Chiudi
page-more = Altro
page-game = Partita
page-where = Dove ti trovi
page-surroundings = Intorno a te
page-story = Storia
page-choices = Scelte
page-your-move = La tua mossa
page-send = Invia
page-link = Collegamento { $number }
page-window = Stato e menu
page-keys = Tasti
page-key-escape = Esc
page-key-left = Sinistra
page-key-up = Su
page-key-down = Giù
page-key-right = Destra
page-key-space = Spazio
page-key-enter = Invio
page-prev = ‹ Precedente
page-back = Indietro
page-next = Avanti ›
page-continue = Continua
page-resume = Riprendi
page-start-afresh = Nuova partita
page-other-games = Altre partite
page-story-over = La storia è finita.
page-undo-last = Annulla l'ultima mossa
page-play-again = Gioca di nuovo
page-yes = Sì
page-no = No
page-in-use = { $slot } (occupato)
page-cancel = Lascia stare
page-hint-continue = Premi Invio per continuare
page-hint-resume = Premi Invio per riprendere
page-hint-range = Da 1 a { $highest }
page-hint-yes-or-no = { $yes } o { $no }
page-hint-link = Scegli un collegamento o scrivine il testo
page-hint-command = Scrivi cosa vuoi fare, o /help
page-hint-key = Premi un tasto, o / per i comandi
page-hint-name = Scrivi un nome
page-needs-script = Questa pagina richiede JavaScript.
page-cannot-run = Questo browser non riesce a eseguire il gioco: { $cause }
page-damaged = Questo file è danneggiato o incompleto. Procuratene una nuova copia.
page-storage-denied = Questo browser non permette alla pagina di conservare le partite. Durano finché non la chiudi, a meno che tu non scarichi un salvataggio.
page-storage-full = La memoria del browser è piena. Le nuove mosse e i nuovi salvataggi durano finché non chiudi la pagina, a meno che tu non scarichi un salvataggio.
page-offline = Koine non risponde. Riavvia `koine serve` e la pagina riprenderà da sola.
page-not-answering = Koine non risponde.
page-problems = La storia contiene errori. Resta in uso l'ultima versione funzionante.
page-has-errors = La storia contiene errori.
page-followed = La storia è cambiata, e questa partita si è adeguata.
page-carried-over = Non è stato possibile applicare la modifica ai turni già giocati. Il loro testo è della vecchia versione, e la partita prosegue da qui nella nuova.
page-script-begun = Questo file contiene la partita fin qui. Ne seguirà un altro quando chiudi la trascrizione.
page-game-gone = La partita di questa scheda non è più conservata.
page-game-gone-unsaved = La partita di questa scheda non è più conservata. Non è stato salvato né caricato nulla.
page-offer = { $offer } Vuoi riprendere o cominciare da capo?
page-save-heading = Salva la partita
page-save-name = Nome
page-replaces = Il salvataggio con questo nome verrà sostituito.
page-just-taken = Un'altra partita è appena stata salvata con questo nome. Salva di nuovo per sostituirla.
page-unsaved-gone = Non è stato salvato nulla: questa partita non esiste più.
page-unsaved-offline = Non è stato salvato nulla: Koine non risponde.
page-load-heading = Carica una partita
page-slot = Slot { $slot }
page-no-saves = Non ci sono ancora salvataggi.
page-save-and-download = Salva e scarica
page-download = Scarica
page-download-save = Scarica { $name }
page-load-file = Carica da un file…
page-shelf-heading = Le tue altre partite
page-colours = Colori
page-colours-story = Quelli della storia, se ne ha
page-colours-system = Come il sistema
page-colours-light = Chiari
page-colours-dark = Scuri
page-type = Carattere
page-type-serif = Con grazie
page-type-sans = Senza grazie
page-type-mono = A larghezza fissa
page-size = Dimensione
page-done = Fatto
