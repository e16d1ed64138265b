//! The name and the arguments of each message. `core/locales/en.ftl` has them in the same order.
//! The browser's page declares its own in `catalogue.d.ts`.

use super::{Locale, Words, catalogue};

macro_rules! messages {
    ($($name:ident $({ $($argument:ident: $kind:ty),* })?,)*) => {
        /// One of Koine's own messages. `NoSuchSave` is `no-such-save` in the catalogue.
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "the catalogue says what each is")]
        pub enum Message {
            $($name $({ $($argument: $kind),* })?,)*
        }

        impl Message {
            #[cfg(test)]
            pub(super) const SIGNATURES: &[(&str, &[&str])] =
                &[$((stringify!($name), &[$($(stringify!($argument)),*)?])),*];

            pub(super) fn write(&self, locale: Locale, out: &mut String) {
                let (name, arguments) = match self.clone() {
                    $(Message::$name $({ $($argument),* })? => (
                        stringify!($name),
                        vec![$($((stringify!($argument), Words::from($argument))),*)?],
                    ),)*
                };
                catalogue::write(locale, name, &arguments, out);
            }
        }
    };
}

messages! {
    // Lists and sentences
    ListSeparator,
    SentenceSeparator,

    // A book's three buttons
    ButtonPrev,
    ButtonBack,
    ButtonNext,

    // Input that does not fit
    StoryOver,
    TypeNumber { highest: i32 },
    TypeNumberOrNone { highest: i32 },
    TypeYesOrNo { yes: char, no: char },
    NotOnOffer { choices: Words },
    LinkChoice { count: usize },
    DeadEnd,
    LineTooLong,
    NoKeyDue,
    NoTimerDue,
    NoSuchKey,

    // Habits of typing
    NotDone { rest: String },
    CommandTooLong { longest: usize },
    NothingToRepeat,
    NothingToCorrect,
    OopsWhat,
    NeedsOwnLine { word: String },
    NoReferent { word: String },
    NothingForAll,
    TooFew { count: usize },
    UnknownException { words: String },
    OneAtATime,

    // The sentence parser
    NoVerb,
    UnknownWord { word: String },
    NoPattern { examples: String },
    Incomplete { examples: String },
    WhichThing { verb: String },
    WhichWay,
    NotHere,
    OutOfReach { thing: String },
    Ambiguous { things: String },
    Or,
    Something,
    Somebody,

    // The player's commands
    HelpBook,
    HelpParser,
    HelpOwnParser,
    HelpCommands,
    NoSuchCommand,
    NothingToInspect,
    Undone,
    UndoneLine { line: String },
    NothingToUndo,

    // Saves
    SaveName { name: String },
    SlotName { slot: u8 },
    SavedAs { name: Words, command: String },
    Loaded { name: Words },
    BadSaveName { longest: usize },
    NoSuchSave { name: Words },
    SavedAre { names: Words },
    CannotSave { name: Words, cause: Words },
    CannotLoad { name: Words, cause: Words },

    // A story's own dialogues
    AskSaveSlot { slots: u8 },
    AskLoadSlot { slots: u8 },
    AskLoad { yes: char, no: char },
    AskQuit { yes: char, no: char },
    AskSaveFirst { yes: char, no: char },
    AskRestart { yes: char, no: char },
    AskReplace { slot: u8, held: Words, yes: char, no: char },
    SlotsInUse { slots: Words },
    SlotInUse { slot: u8, held: Words },
    UnreadableSave,
    SavedInSlot { slot: u8 },
    CannotSaveInSlot { slot: u8, cause: Words },
    AskSaveName,
    AskLoadName,
    AskTranscriptFile,
    NoCommandFiles,
    StatusScore { score: i32, moves: u16 },
    StatusTime { time: String },

    // Answers that may be typed
    AnswersYes,
    AnswersNo,
    AnswersResume,
    AnswersNewGame,

    // The shelf
    Moves { count: u32 },
    GameEnded,
    JustNow,
    MinutesAgo { count: u64 },
    HoursAgo { count: u64 },
    DaysAgo { count: u64 },
    LastGame { game: Words },
    ChangedSince,
    MoreGames { count: usize },
    ChooseAgain,
    NoOtherGame,
    HowToResume,
    NoSuchGame,
    CannotResume { cause: Words },
    CannotResumeLast { cause: Words },
    AutosaveUnreadable { cause: Words },
    AutosaveLeft { cause: Words },
    AutosaveSetAside { cause: Words, file: String },
    CannotAutosave { cause: Words },

    // After the story was edited
    StoryChanged,
    MovesReplayed,
    Dropped { parts: Words },
    DroppedAndMore { parts: Words, count: usize },
    PartNamed { kind: &'static str, name: String },
    PartPlaceOf { name: String },
    PartStateOf { name: String },
    PartExit { direction: String, place: String },
    PartValue { value: i32, name: String, now: i32 },
    TurnBeginsAgain,
    RunsDifferently,

    // Causes
    CauseNotSaved,
    CauseNotOnShelf,
    CauseTooLarge,
    CauseWouldBeTooLarge,
    CauseForeign,
    CauseOtherStory,
    CauseDamagedAt { line: usize },
    CauseLaterFormat { format: u32, latest: u32 },
    CauseNoPlace { name: String },
    CauseMisplaced { name: String },
    CauseNoBoundary,
    CauseNoQuetzal,
    CauseChangedWithoutMoves,
    CauseOtherRelease { release: u32, serial: String },
    CauseInputsRefused,
    CauseMovesUnknown,
    CauseMovesDoNotFit,
    CauseLinkGone,
    CauseDamaged,
    CauseGone,
    CauseFolder,
    CauseNoFile,
    CauseMissingFolder,
    CauseOtherFile,
    CauseNoTranscript,
    CauseNoDataFolder,
    CauseNoFreeName,
    CauseInFile { file: String, cause: Words },
    CauseSystem { kind: &'static str, text: String },

    // Transcripts
    TranscriptHeading { title: String },
    TurnsLeftOut,
    TurnsInTranscript,
    NameAFile,
    TranscriptStarted { file: String },
    TranscriptStopped,
    TranscriptFailed { cause: Words },
    NoTranscript,
    CannotWrite { file: String, cause: Words },

    // What a conversion writes into a story
    NoSuchChoice,
    TypeToSave { word: String },
    TypeToLoad { word: String },

    // The terminal
    PressAKey,
    AskResume,
    ScreenResume,
    ScreenResumeKey,
    ScreenYes,
    ScreenNewGameKey,
    ScreenNewGame,
    ScreenMore,
    ScreenReadsOn,
    ScreenEarlier,
    ScreenReturns,
    ScreenRange { highest: i32 },
    ScreenDeclines,
    ScreenYesOrNo { yes: char, no: char },
    ScreenChoose,
    ScreenFollows,
    ScreenCompletes,
    ScreenScrolls,
    ScreenCommands,
    ScreenSlash,
    ScreenName,
    ScreenPaused,

    // The server
    Serving { title: String, address: String },
    CannotStart { cause: Words },
    InputIsStale,
    CloseThisTab,
    TranscriptIsDownload,
    StaysBehind { cause: Words },
}
