//! Damaged files and runaway stories get a message.

use std::sync::Arc;

use koine_core::{Dice, GameFile, MemoryStorage, SaveName, Session, Setup, Storage};
use koine_zcode::{BadStory, ZMachine};

use crate::assembler::assemble;
use crate::counter::counter;
use crate::support::{VERSIONS, engine_of, replies, start};

#[test]
fn a_bad_header_is_named() {
    let changed = |at: usize, bytes: &[u8]| {
        let mut code = counter(5, "");
        code[at..at + bytes.len()].copy_from_slice(bytes);
        ZMachine::new(code, &Default::default()).err()
    };
    assert_eq!(changed(0, &[6]), Some(BadStory::Version(6)));
    assert_eq!(changed(0, b"Glul"), Some(BadStory::Glulx));
    assert_eq!(changed(0, b"Once"), Some(BadStory::NoHeader));
    assert!(matches!(changed(0x1a, &[9, 9]), Some(BadStory::CutShort { .. })));
    for field in [0x06, 0x0c, 0x0e] {
        assert!(matches!(changed(field, &[0xf0, 0]), Some(BadStory::Misplaced { .. })));
        assert!(matches!(changed(field, &[0, 9]), Some(BadStory::Misplaced { .. })));
    }
}

#[test]
fn a_turn_that_fails_is_rolled_back_and_has_its_address() {
    let cases = [
        ("loop: jump loop", "limit of 5000000 steps"),
        ("loop: save_undo -> g2; jump loop", "steps"),
        ("loop: print_char 97; new_line; jump loop", "limit of 4 MiB"),
        ("loop: output_stream -1; print_table 0 60000 60000; jump loop", "steps"),
        ("loop: push 1; jump loop", "65,535 values"),
        ("call deep -> g2; routine deep 0; call deep -> g2; rtrue", "16,384 calls"),
        ("loop: output_stream 3 table; jump loop", "limit of 16"),
        ("div 1 g9 -> g2", "divides by zero"),
        ("print_num sp", "empty stack"),
        ("push 1; call taker -> g2; quit; routine taker 0; ret_popped", "empty stack"),
        ("rtrue", "nothing has called"),
        ("throw 1 9", "nothing has called"),
        ("storeb 60000 0 1", "0xea60, which is read-only"),
        ("put_prop 2 5 1", "object 2 has no property 5"),
        ("call 60000 -> g2", "no routine"),
        ("bytes 0 0 0", "no such instruction"),
        ("print_paddr 60000", "no end"),
        ("storew 1420 4 2; remove_obj 3", "circle"),
    ];
    for (code, cause) in cases {
        let source =
            format!("again: read_char 1 -> g1; inc &g0; print_num g0; je g1 33 ?~again; {code}");
        let mut session = start(5, &source);
        let frame = session.input("!");
        let error = frame.error.clone().unwrap_or_default();
        assert!(
            frame.rolled_back && error.starts_with("at address 0x") && error.contains(cause),
            "{code}: {error}"
        );
        assert_eq!(session.input("a").text(), "1");
    }
    assert!(Session::new(engine_of(assemble(5, "restart", false)), Setup::new(1)).is_err());
}

/// Changes a few bytes from `from` on.
fn damage(mut bytes: Vec<u8>, from: usize, dice: &mut Dice) -> Vec<u8> {
    for _ in 0..=dice.roll(3) {
        let at = from + dice.roll((bytes.len() - from) as u32) as usize;
        bytes[at] = dice.roll(256) as u8;
    }
    bytes
}

#[test]
fn damaged_stories_fail_or_play_and_can_be_saved() {
    let (mut dice, mut started) = (Dice::new(1), 0);
    for version in VERSIONS.into_iter().cycle().take(2000) {
        let mut code = damage(counter(version, ""), 0x580, &mut dice);
        if dice.roll(2) == 0 {
            code.splice(..0x40, damage(code[..0x40].to_vec(), 1, &mut dice));
        }
        let Ok(machine) = ZMachine::new(code, &Default::default()) else { continue };
        let Ok(mut session) =
            Session::new(Arc::new(machine.with_step_limit(50_000)), Setup::new(1))
        else {
            continue;
        };
        replies(&mut session, &["a", "save", "a", "restore", "a", "/save b"]);
        assert_eq!(session.input("/load b").error, None);
        started += 1;
    }
    assert!(started > 1000, "{started}");
}

#[test]
fn damaged_saves_are_refused_or_play() {
    let (mut dice, mut refused, engine) = (Dice::new(2), 0, engine_of(counter(5, "")));
    for _ in 0..500 {
        let (mut storage, mut setup) = (MemoryStorage::default(), Setup::new(1));
        let bytes = damage(include_bytes!("fixtures/counter.qzl").into(), 12, &mut dice);
        storage.write_file(&GameFile::Save(SaveName::typed("a").unwrap()), &bytes).unwrap();
        setup.storage = Box::new(storage);
        let mut session = Session::new(engine.clone(), setup).unwrap();
        session.input("restore");
        refused += usize::from(session.input("a").error.is_some());
        session.input("a");
    }
    assert!((100..500).contains(&refused), "{refused}");
}
