use super::*;

#[test]
fn every_way_of_saving_gives_the_same_text() {
    let files: [&[u8]; 6] = [
        "più\nlà\n".as_bytes(),
        "\u{feff}più\r\nlà\r\n".as_bytes(),
        b"pi\x97\r\nl\x85\r\n\x1a",
        b"pi\x97\r\nl\x85\r\n\x1a\x1a\x1a\0\0",
        b"pi\x97\rl\x85\r",
        b"\xff\xfep\0i\0\xf9\0\n\0l\0\xe0\0\n\0",
    ];
    for bytes in files {
        assert_eq!(Charset::DOS.decode(bytes).as_deref(), Some("più\nlà\n"));
    }
}

#[test]
fn pieces_join_to_the_same_text_wherever_they_are_cut() {
    let joined =
        |charset: Charset, bytes: &[u8]| charset.pieces(bytes).collect::<io::Result<String>>();
    for before in (64 << 10) - 6..=64 << 10 {
        let saved = "a".repeat(before) + "ä\r\nü\r\n";
        let wanted = saved.replace('\r', "");
        let utf16 = "\u{feff}".encode_utf16().chain(saved.encode_utf16());
        let utf16 = Vec::from_iter(utf16.flat_map(u16::to_le_bytes));
        for bytes in [saved.as_bytes(), &WINDOWS_1252.encode(&saved).0, &utf16] {
            assert!(joined(Charset::LATIN_1, bytes).unwrap() == wanted, "{before}");
        }
        let saved = "a".repeat(before % 2) + &"表示".repeat(20_000);
        assert!(joined(Charset::JAPANESE, &SHIFT_JIS.encode(&saved).0).unwrap() == saved);
    }
    let mixed = ["ä\n".repeat(50_000).as_bytes(), b"\xe4\n"].concat();
    let error = joined(Charset::LATIN_1, &mixed).unwrap_err().to_string();
    assert!(error.starts_with("line 50001: the text is UTF-8"), "{error}");
    assert_eq!(Charset::LATIN_1.pieces(io::empty()).count(), 0);
}

fn refusal(charset: Charset, bytes: &[u8]) -> Option<(u32, u32)> {
    charset.read(bytes).misfit.map(|misfit| (misfit.at.line, misfit.at.column))
}

#[test]
fn bytes_that_are_no_text_in_the_set_are_refused_where_they_stand() {
    assert_eq!(refusal(Charset::JAPANESE, b"a\r\nb\x81"), Some((2, 2)));
    assert_eq!(refusal(Charset::JAPANESE, b"Sch\xf6n"), Some((1, 4)));
    assert_eq!(refusal(Charset::LATIN_1, b"a\rSch\x94n"), Some((2, 4)));
    assert_eq!(refusal(Charset::WESTERN, b"gr\x81n"), Some((1, 3)));
    assert_eq!(refusal(Charset::DOS, b"\xef\xbb\xbfa\n\xe9"), Some((2, 1)));
}

#[test]
fn a_stray_byte_in_utf8_is_refused_where_it_stands() {
    for charset in [Charset::DOS, Charset::LATIN_1, Charset::WESTERN, Charset::JAPANESE] {
        for text in ["caffè", "it’s", "はる の ひ", "春夏", "Привет", "♥"] {
            let bytes = [text.as_bytes(), b"\n| \xe9s\n"].concat();
            assert_eq!(refusal(charset, &bytes), Some((2, 3)), "{text} in {charset:?}");
        }
    }
    assert_eq!(refusal(Charset::DOS, b"Lui \xc3\xa8 qui | perch\xe9"), Some((1, 18)));
    assert_eq!(refusal(Charset::DOS, b"caff\xc3\xa8 | perch\xe9 cos\xec"), Some((1, 14)));
}

#[test]
fn legacy_text_may_hold_valid_utf8_by_chance() {
    for (charset, text) in [
        (Charset::WESTERN, "Gruß… schön für dich"),
        (Charset::WESTERN, "AMANHÃ… não é verão"),
        (Charset::JAPANESE, "ﾃｷ ｶﾞ ｲﾙ"),
    ] {
        let Decoder::Web(web) = charset.decoder else { unreachable!() };
        assert_eq!(charset.decode(&web.encode(text).0).as_deref(), Some(text));
    }
    let text = "╔═╗ ═╝ più 3 m³ 8÷2 Ónice";
    let bytes = yore::code_pages::CP850.encode(text).unwrap();
    assert_eq!(Charset::DOS.decode(&bytes).as_deref(), Some(text));
}

#[test]
fn a_set_that_the_user_names_is_believed() {
    let named: Charset = "windows-1252".parse().unwrap();
    assert_eq!(named.decode(b"\xc3\xa8 \xe9").as_deref(), Some("Ã¨ é"));
}
