//! What is taken from a Blorb, and which are refused.

use koine_dialects::{BadBlorb, Blorb, PNG_SIGNATURE, Record};
use proptest::prelude::*;

/// A resource's usage, its chunk's name, and its content. Its number is its place in the list.
type Resource<'a> = (&'a str, &'a str, &'a [u8]);
const STORY: Resource<'_> = ("Exec", "ZCOD", b"odd");

fn number(number: usize) -> Vec<u8> {
    (number as u32).to_be_bytes().into()
}

fn chunk(name: &str, content: &[u8]) -> Vec<u8> {
    [name.as_bytes(), &number(content.len()), content, &[0][..content.len() % 2]].concat()
}

fn blorb(resources: &[Resource<'_>], others: &[(&str, &[u8])]) -> Vec<u8> {
    let (mut index, mut body) = (number(resources.len()), Vec::new());
    for (place, (usage, name, content)) in resources.iter().enumerate() {
        let start = 24 + 12 * resources.len() + body.len();
        index.extend([usage.as_bytes(), &number(place), &number(start)].concat());
        body.extend(chunk(name, content));
    }
    body.extend(others.iter().flat_map(|(name, content)| chunk(name, content)));
    chunk("FORM", &[b"IFRS".into(), chunk("RIdx", &index), body].concat())
}

fn record(xml: &str) -> Record {
    Blorb::parse(&blorb(&[STORY], &[("IFmd", xml.as_bytes())])).unwrap().record
}

#[test]
fn the_cover_is_the_frontispiece_if_that_is_a_picture() {
    let resources = [STORY, ("Pict", "Rect", &[0; 8]), ("Pict", "PNG ", PNG_SIGNATURE)];
    for (front, cover) in [(2, Some(PNG_SIGNATURE)), (1, None), (0, None), (9, None)] {
        let bytes = blorb(&resources, &[("Fspc", &number(front))]);
        let parsed = Blorb::parse(&bytes).unwrap();
        assert_eq!((parsed.code, parsed.cover), (STORY.2, cover));
    }
}

#[test]
fn the_record_is_read_as_xml() {
    let found = record(
        "\u{feff}<?xml version=\"1.0\"?><ifindex xmlns=\"x\"><!-- <title>No</title> --><story>\
        <identification><ifid>ZCODE-2-AS000C</ifid><ifid>ZCODE-1-AS000C</ifid></identification>\
        <attached><title>Map</title></attached><bibliographic><description>A<br/>b</description>\
        <title>\n Salt &amp; <![CDATA[<Smoke>]]>\u{1b}</title><author>J&#xFC;rgen & Co</author>\
        <language>de-AT</language></bibliographic></story></ifindex>",
    );
    assert_eq!(found.ifid.unwrap().to_string(), "ZCODE-2-AS000C");
    let fields = [found.title, found.author, found.language].map(Option::unwrap);
    assert_eq!(fields, ["Salt & <Smoke>", "Jürgen & Co", "de-AT"]);
}

#[test]
fn a_damaged_record_gives_what_it_can() {
    let found = record("<bibliographic><language>\"x\"</language><title>Kept</title><author>Cut");
    assert_eq!((found.title.as_deref(), found.author, found.language), (Some("Kept"), None, None));
    assert_eq!(record(&format!("<bibliographic>{}", "<a>".repeat(200_000))), Record::default());
    let old = blorb(&[STORY], &[("AUTH", b"Ann")]);
    assert_eq!(Blorb::parse(&old).unwrap().record.author.unwrap(), "Ann");
}

#[test]
fn a_blorb_without_z_code_says_what_it_has() {
    let refusal = |bytes: &[u8]| Blorb::parse(bytes).unwrap_err();
    assert_eq!(refusal(&blorb(&[("Exec", "GLUL", b"")], &[])), BadBlorb::Glulx);
    assert_eq!(
        refusal(&blorb(&[("Exec", "TAD3", b"")], &[])),
        BadBlorb::OtherSystem("TAD3".into())
    );
    assert_eq!(refusal(&blorb(&[("Pict", "PNG ", b"")], &[])), BadBlorb::NoStory);
    let mut bytes = blorb(&[STORY], &[]);
    assert_eq!(refusal(&bytes[..40]), BadBlorb::CutShort { found: 40, expected: 48 });
    bytes[35] += 1;
    assert!(matches!(refusal(&bytes), BadBlorb::Damaged(_)));

    let version_6 = blorb(&[("Exec", "ZCOD", &[6; 64])], &[]);
    assert!(
        koine_dialects::play("a", version_6, 1).err().unwrap().to_string().contains("version 6")
    );
}

proptest! {
    #[test]
    fn a_changed_blorb_is_refused_or_gives_a_part_of_itself(at in 0..90usize, byte: u8) {
        let mut bytes = blorb(&[STORY], &[("IFmd", b"<bibliographic><title>A &lt; B</title>")]);
        bytes[at] = byte;
        if let Ok(parsed) = Blorb::parse(&bytes) {
            prop_assert!(parsed.code.len() < bytes.len());
        }
    }
}
