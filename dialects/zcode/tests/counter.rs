//! A game that adds a roll to a number at each line, but for those that begin with S (save),
//! R (restore), Q (quit), X (restart) and T (transcript). It saves with values on the stack.

use crate::assembler::assemble;

const SOURCE: &str = r#"
    push 11; call play 22 -> sp; quit

    routine play 1; push 33
    again: print_num g0; new_line; READ; loadb text FIRST -> g1
    je g1 115 ?saving; je g1 114 ?restoring; je g1 113 ?quitting
    je g1 120 ?restarting; je g1 116 ?scripting
    random 100 -> sp; add g0 sp -> g0; jump again
    saving: SAVE; print "Failed "; jump again
    saved: print "Saved "; print_num l1; load 0 -> sp; print_num sp; print " "; jump again
    restoring: RESTORE; print "Failed "; jump again
    quitting: print "Sure?"; READ; quit
    restarting: restart
    scripting: loadb 0 17 -> sp; sub 1 sp -> sp; storeb 0 17 sp; jump again"#;

/// `opening` is code that comes first, which makes another version of the story.
pub fn counter(version: u8, opening: &str) -> Vec<u8> {
    let (read, first, save, restore) = match version {
        3 => ("read text parse", "1", "save3 ?saved", "restore3 ?again"),
        4 => ("read text parse", "1", "save3 -> sp; jz sp ?~saved", "restore3 -> g2"),
        _ => (
            "storeb text 1 0; read text 0 -> g2",
            "2",
            "save -> sp; jz sp ?~saved",
            "restore -> g2",
        ),
    };
    let source = SOURCE.replace("READ", read).replace("FIRST", first).replace("RESTORE", restore);
    assemble(version, &format!("{opening}; {}", source.replace("SAVE", save)), false)
}
