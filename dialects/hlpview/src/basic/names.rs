//! The names that the console and the viewer's libraries give a meaning to.

use std::sync::Arc;

use koine_core::Datum;

use super::error::Mistake;
use super::number::Fixed;
use super::program::Contents;

/// What the set-up routines of the libraries leave in these, and the console in the last three.
const NUMBERS: &str = "STACK_LEN=1024 RR_LEN=1024 RA_LEN=1024 TMP_LEN=1024 FSTACK_LEN=256 \
    GRP_WIDTH=256 GRP_HEIGHT=192 CON_WIDTH=32 CON_HEIGHT=24 FONT_WIDTH=8 FONT_HEIGHT=8 \
    NUM_TO_BIT_LEN=16 M_LEN=1024 CMAP_LEN=256 CWIN_STACK_LEN=100 CON_DECORATE=1 LAST_DISP=1 \
    D_GPAGE=1 U_GPAGE=2 L_GPAGE=3 \
    CWIN_CHR_BG_TL=256 CWIN_CHR_BG_T=257 CWIN_CHR_BG_L=258 CWIN_CHR_BG_C=259 \
    BUTTON_UP=1 BUTTON_DOWN=2 BUTTON_LEFT=4 BUTTON_RIGHT=8 BUTTON_A=16 BUTTON_B=32 BUTTON_X=64 \
    BUTTON_Y=128 BUTTON_L=256 BUTTON_R=512 BUTTON_START=1024 BUTTON_INTERVAL=60 \
    BEEP_SELECT=48 BEEP_CANCEL=51 BEEP_CLICK=62 BEEP_POPUP=61 MNU_CURSOR_COL=11 MNU_CON_COL=1 \
    MNU_CTRL_LEN=64 MNU_STACK_LEN=256 TCH_CTRL_LEN=64 \
    HLP_BUF_LEN=256 HLP_FLAG_LEN=256 HLP_HISTORY_LEN=8 HLP_MAX_SAVE=8 HLP_DEL_DBLNL=1 \
    HLP_LINK_COL=11 HLP_OMIT_COL=14 SP=-1 BP=-1 FSP=-1 M_ALLOC_N=1 M_FREE_M=-1 CWIN_SP=-1 \
    MNU_SP=-1 MNU_CTRL_SEL=-1 TCH_CTRL_SEL=-1 TCH_CTRL_LSEL=-1 \
    PREV_BTN_TM_H=-1 PREV_BTN_TM_L=-1 PREV_TCH_TM=-1 \
    TABSTEP=4 SYSBEEP=1 VERSION=8224";

const TEXTS: &str = "STACKLIB_VER$=0.01 STDLIB_VER$=0.04 CTRLLIB_VER$=0.04 HLPVIEW_VER$=0.06 \
    SUIT_CHARS$=♠♦♥♣ BUTTON_CHARS$=ⒶⒷⓍⓎⓁⓇ DECORATE_CHARS$=♠♦♥♣ⒶⒷⓍⓎⓁⓇ \
    DECORATE_COLS$=B7C5D3B4RR MNU_CURSOR$=☞ CTRL_LANG$=EN \
    MSG_YES$=Yes MSG_NO$=No MSG_OK$=OK MSG_CANCEL$=Cancel MSG_SET$=Set MSG_DEFAULT$=Default \
    MSG_PERIOD$=. MSG_COMMA$=, MSG_PREV$=PREV. MSG_NEXT$=NEXT MSG_BACK$=BACK \
    HLP_LANG$=EN HLP_START_L$=@HLP_START_EN HLP_SAVE_GRP$=HLP_SAVE HLP_ESC_CHARS$=CIFLMPn0";

/// The console's variables for its clock, its input and its own state.
const HARDWARE: &str = "DATE$ TIME$ MAINCNTL MAINCNTH FREEMEM FREEVAR PRGNAME$ PACKAGE$ ERR ERL \
    CSRX CSRY TCHST TCHX TCHY TCHTIME KEYBOARD FUNCNO SPHITNO SPHITX SPHITY SPHITT";

/// What only the library's own file has: its labels, and the variables that Koine has no value for.
const LIBRARIES: [(&str, &str); 5] = [
    (
        "stacklib.prg",
        "@ESCAPE @UNESCAPE @PUSH_RA @POP_RA @GET_RA @SET_RA @DELETE_RA @CLEAR_REGISTERS \
         @ADD_STACK @SUBTRACT_STACK @CHECK_BP STACKLIB_URI$",
    ),
    (
        "stdlib.prg",
        "@NTH_SR @SET_NTH_SR @GET_SA @SET_SA @DELETE_SA @LEN_SR @LEN_SA @REVERSE_S @M_ALLOC \
         @M_FREE @SWITCH_U_GPAGE @SWITCH_L_GPAGE @SHIPOUT_U_GPAGE @SHIPOUT_L_GPAGE @GPAGE_U \
         @GPAGE_L @BGPAGE_U @BGPAGE_L @SPPAGE_U @SPPAGE_L @READ_CMAP @CON_PRINT @CON_PRINT_RR \
         @PRINT_SIZE_R @CON_CLS @CON_PRINT_L @PUSH_CWIN @POP_CWIN @CON_CHK_R @DRAW_CWIN_INIT \
         @DRAW_CWIN STDLIB_URI$ \
         CHR_NAME_0$ CHR_NAME_1$ CHR_NAME_2$ CHR_NAME_3$ CHR_NAME_4$ CHR_NAME_5$",
    ),
    (
        "ctrllib.prg",
        "@LOAD_MSG_BASIC @MSG_BASIC_EN @MSG_BASIC_JA @MNU_CTRL_NEW @MNU_CTRL_ADD @MNU_CTRL_LONG \
         @MNU_CTRL_BUTTON @MNU_CTRL_SELECT @PUSH_MNU_CTRL @POP_MNU_CTRL @MNU_CTRL_LOOP \
         @POPUP_MNU_RA @OPEN_MSG_WIN @CLOSE_MSG_WIN @TCH_CTRL_NEW @TCH_CTRL_ADD @TCH_CTRL_LONG \
         @TCH_CTRL_BUTTON @TCH_CTRL_CHECK_R @TCH_CTRL_LOOP_R CTRLLIB_URI$",
    ),
    ("gputlib.prg", "@GPUTLIB_INIT @G_PUT_PM @G_PUT_BM @BM_TO_CHR @PM_TO_CHR_R @ROTATE_CHR"),
    (
        "hlpview.prg",
        "@HLP_MAIN @HLP_READ_MEM @HLP_BRACKET_R @HLP_SKIP_ESC_R @HLP_LOAD_GRP_R @HLP_SAVE_GRP_RR \
         @HLP_SWAP_DQSQ HLP_RSTQ$ HLP_RSTQ_EN$ HLP_RSTQ_JA$ HLPVIEW_URI$",
    ),
];

/// What a variable holds at first, even in a book that comes without the libraries.
pub fn preset(name: &str) -> Option<Contents> {
    let raw = |whole: i32| whole * Fixed::ONE.0;
    let numbers = |all: &[i32]| Datum::Numbers(Arc::new(all.iter().copied().map(raw).collect()));
    let no_texts = || Datum::Texts(Arc::default());
    let listed = |table: &'static str| {
        table.split(' ').find_map(|entry| entry.strip_prefix(name)?.strip_prefix('='))
    };
    let (datum, shape) = match name {
        "NUM_TO_BIT[]" => (numbers(&Vec::from_iter((0..16).map(|bit| 1 << bit))), vec![16]),
        "CLIP_CW[]" => (numbers(&[32, 32]), vec![2]),
        "CLIP_CH[]" => (numbers(&[24, 24]), vec![2]),
        "RA$[]" | "TMP$[]" => (no_texts(), vec![1024, 2]),
        "CMAP$[]" | "HLP_BUF$[]" => (no_texts(), vec![256]),
        "M$[]" => (no_texts(), vec![1024]),
        _ if name.ends_with('$') => (Datum::Text(listed(TEXTS)?.into()), Vec::new()),
        _ => (Datum::Number(raw(listed(NUMBERS)?.parse().ok()?)), Vec::new()),
    };
    Some(Contents { datum, shape: (!shape.is_empty()).then(|| Arc::new(shape)) })
}

/// The library's file that defines this label or sets this variable.
pub fn library_of(name: &str) -> Option<&'static str> {
    LIBRARIES.iter().find(|(_, names)| names.split(' ').any(|it| it == name)).map(|(file, _)| *file)
}

/// Says that the source lacks this label or procedure, and which library has it.
pub fn missing(kind: &str, name: &str) -> String {
    from_missing_library(name)
        .map_or_else(|| format!("there is no {kind} `{name}`"), |it| it.to_string())
}

/// Why a variable that the source never sets cannot be read, if it cannot.
pub fn missing_variable(name: &str) -> Option<Mistake> {
    let is_hardware = HARDWARE.split(' ').any(|it| it == name);
    let hardware = is_hardware.then(|| Mistake::unsupported("console's variable", name));
    hardware.or_else(|| from_missing_library(name))
}

fn from_missing_library(name: &str) -> Option<Mistake> {
    Some(Mistake::MissingLibrary { name: name.into(), file: library_of(name)? })
}
