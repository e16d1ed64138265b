//! `koine serve`, asked over HTTP as its page would ask. `tests/browser` tests the page itself.

mod client;
mod compiled;
mod guards;
mod keeping;
mod playing;
mod reloading;
mod zcode;

const WELL: &str = "\
@eng.adh
[System]
Title=The Well
[Locations]
#1,Yard,yard.png,0,2
A yard with a dry well.
#2,Lane,lane.png,0,0,1
A muddy lane.
[Verbs]
#30,DIG
#31,LEAVE
[Vars]
holes
[Messages]
#1,Holes so far: %holes%.
[Actions]
if verb dig
then inc holes, message 1
if verb leave
then quit
";

const BOOK: &str = r#"@START
DATA "\M[7]A fork.\n\L[@LEFT]Left\n\L[@RIGHT]Right"
DATA ""
@LEFT
DATA "A marsh.\L[B:@START]"
DATA ""
@RIGHT
DATA "A meadow.\L[B:@START]"
DATA ""
"#;

/// The server looks no further than the signature.
const PNG: &[u8] = b"\x89PNG\r\n\x1a\n and so on";
