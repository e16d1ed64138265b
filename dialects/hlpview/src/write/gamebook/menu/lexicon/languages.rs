//! The lexicon of each language.

use super::{Lexicon, List, Phrases};

const NONE: List = List("");
const LIGHTS: List = List("lamp lantern torch candle match flashlight");

pub const ENGLISH: Lexicon = Lexicon {
    phrases: Phrases {
        wait: "wait",
        do_nothing: "do nothing",
        time_passes: "Time passes.",
        something: "something",
        use_it: "use",
        say_it: "say",
        go_to_it: "go",
        pages: "begin|read on|the end|inventory|Your hands are empty.|look around|\
                do something else|answer|to|give no answer",
    },
    transitive: List(
        "take get drop examine go open close read give put use light unlock unlight lock cut break push \
         pull move lift raise turn throw climb drink eat fill empty pour kill hit attack shoot tie untie \
         wear remove rub wave show touch say ring buy sell fix fit feed find make press burn chop catch \
         switch extinguish insert wake tip sign kick spill smash shake bury mix melt wrap wind hold",
    ),
    intransitive: List(
        "look wait jump swim dig enter leave help hint score talk listen smell sleep sit stand sing pray \
         dance run fly row sail dive ride shout scream yell knock search play start stop smoke swing \
         kneel",
    ),
    informing: List(
        "help hint hints clue think answer solution score map about credits info instructions",
    ),
    everything: List("all everything"),
    preferred: List("take examine"),
    collocations: &[
        ("extinguish", LIGHTS),
        ("unlight", LIGHTS),
        ("get", List("up down out off")),
        ("stand", List("up")),
        ("look", List("up down")),
        ("drive", List("car jeep truck cart")),
        ("swing", List("axe sword rope vine")),
    ],
    you: "you",
    looking: List("look"),
    talking: List("talk speak chat"),
    giving: List("give show offer feed hand sell"),
    putting: List("put place insert hang"),
    leaving: List("quit save load restore restart"),
    game: List("game"),
    before_first: &[
        (List("talk speak chat listen go walk run"), "to"),
        (List("look"), "at"),
        (List("knock sit"), "on"),
    ],
    before_second: &[
        (List("give show offer feed hand sell tie attach connect"), "to"),
        (List("put place insert hang drop pour dip"), "in"),
        (List("throw point aim"), "at"),
        (List("ask tell talk speak"), "about"),
        (List("take get remove"), "from"),
        (List("use"), "on"),
    ],
    with: "with",
    surfaces: (List("table altar shelf desk counter bench floor ground stove hook pedestal"), "on"),
    small_words: List(
        "the a an and with here there you your me my it all everything any on off in out up down at to around \
         north south east west says",
    ),
    joints: List("s of"),
    articles: &[(List("the a an some"), "the ")],
    says_article: false,
    contractions: &[],
};

pub const ITALIAN: Lexicon = Lexicon {
    phrases: Phrases {
        wait: "aspetta",
        do_nothing: "non fare nulla",
        time_passes: "Il tempo passa.",
        something: "qualcosa",
        use_it: "usa",
        say_it: "pronuncia",
        go_to_it: "vai",
        pages: "inizia|continua|fine|inventario|Non hai niente.|guardati intorno|fai altro|\
                rispondi|a|non rispondere",
    },
    transitive: List(
        "prendi posa lascia esamina apri chiudi leggi dai metti usa accendi spegni taglia rompi spingi \
         tira sposta alza gira lancia bevi mangia riempi versa uccidi colpisci lega indossa togli togliti \
         sfila mostra tocca accarezza suona compra vendi premi brucia",
    ),
    intransitive: List(
        "aspetta salta nuota scava entra esci aiuto parla ascolta dormi canta prega conta",
    ),
    informing: List("aiuto istruzioni suggerimento punti punteggio mappa conta"),
    everything: List("tutto"),
    looking: List("guarda"),
    talking: List("parla"),
    giving: List("dai mostra offri porgi vendi"),
    putting: List("metti infila inserisci appoggia"),
    leaving: List("fine salva carica ricomincia"),
    game: List("gioco partita"),
    before_first: &[(List("parla"), "con"), (List("vai bussa"), "a"), (List("entra"), "in")],
    before_second: &[
        (List("dai mostra offri porgi vendi lancia lega chiedi"), "a"),
        (List("metti infila inserisci versa posa"), "in"),
        (List("prendi togli"), "da"),
        (List("usa appoggia"), "su"),
    ],
    with: "con",
    surfaces: (List("tavolo altare scaffale banco fornello fuoco pavimento letto"), "su"),
    small_words: List("su giu nord sud est ovest tutto me te"),
    articles: &[
        (List("il un del al nel sul dal col"), "il "),
        (List("lo uno dello allo nello sullo dallo"), "lo "),
        (List("la una della alla nella sulla dalla"), "la "),
        (List("l dell all nell sull dall"), "l'"),
        (List("i dei ai nei sui dai"), "i "),
        (List("gli degli agli negli sugli dagli"), "gli "),
        (List("le delle alle nelle sulle dalle"), "le "),
    ],
    says_article: true,
    contractions: &[("a", "a"), ("da", "da"), ("in", "ne"), ("su", "su")],
    ..NO_WORDS
};

pub const GERMAN: Lexicon = Lexicon {
    phrases: Phrases {
        wait: "warte",
        do_nothing: "tu nichts",
        time_passes: "Die Zeit vergeht.",
        something: "etwas",
        use_it: "benutze",
        say_it: "sage",
        go_to_it: "gehe",
        pages: "anfangen|weiterlesen|Ende|Inventar|Du hast nichts bei dir.|sieh dich um|\
                tu etwas anderes|antworte|bis|antworte nicht",
    },
    transitive: List(
        "nimm lege untersuche offne oeffne schliesse lies gib benutze schneide ziehe drucke wirf iss trinke",
    ),
    informing: List("hilfe tipp punkte karte info"),
    everything: List("alles"),
    talking: List("rede sprich"),
    giving: List("gib zeige"),
    leaving: List("ende speichern laden"),
    before_first: &[(List("rede sprich"), "mit"), (List("gehe"), "zu")],
    before_second: &[(List("gib"), "an"), (List("lege stecke"), "in")],
    with: "mit",
    ..NO_WORDS
};

pub const JAPANESE: Lexicon = Lexicon {
    phrases: Phrases {
        wait: "まつ",
        do_nothing: "なにも しない",
        time_passes: "じかんが すぎる。",
        something: "なにか",
        use_it: "つかう",
        say_it: "いう",
        go_to_it: "いく",
        pages: "はじめる|つづき|おわり|もちもの|なにも もっていない。|みまわす|ほかの こと|こたえ|から|こたえない",
    },
    ..NO_WORDS
};

const NO_WORDS: Lexicon = Lexicon {
    transitive: NONE,
    intransitive: NONE,
    informing: NONE,
    everything: NONE,
    preferred: NONE,
    collocations: &[],
    you: "",
    looking: NONE,
    talking: NONE,
    giving: NONE,
    putting: NONE,
    game: NONE,
    before_first: &[],
    before_second: &[],
    with: "",
    surfaces: (NONE, ""),
    small_words: NONE,
    joints: NONE,
    articles: &[],
    ..ENGLISH
};
