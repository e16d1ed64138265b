//! A small assembler for Z-code.
//!
//! Instructions are parted by `;` or a new line, and written as in the standard:
//! `add l1 -5 -> sp`, `jz g0 ?~done`, `print "Hello^"`. `NAME:` is a label, and `routine NAME LOCALS
//! DEFAULTS…` begins a routine. As an operand, a routine's name is its packed address, a label its
//! address, and `&l1` the variable's number. A branch may go to `rtrue` or `rfalse`.
//!
//! Every story has the same data: the buffers `text`, `parse` and `table`, a dictionary, and a hall
//! (1) that holds a lamp (2) and a box (3). Each object has attribute 3, a byte in property 4, a word in
//! property 6 and two in property 9. Property 5 has the default 55.

use std::collections::HashMap;

const GLOBALS: usize = 0x100;
const BUFFERS: [(&str, usize); 3] = [("text", 0x300), ("parse", 0x380), ("table", 0x400)];
const OBJECTS: usize = 0x500;
const WORDS: [&str; 4] = [",", "lamp", "north", "take"];

/// Each range of opcodes from its number 0, with `-` for those that are not used here.
const OP0: &str = "rtrue rfalse print print_ret nop save3 restore3 restart ret_popped catch quit \
    new_line show_status verify - piracy";
const OP1: &str = "jz get_sibling get_child get_parent get_prop_len inc dec print_addr call_1s \
    remove_obj print_obj ret jump print_paddr load call_1n";
const OP2: &str = "- je jl jg dec_chk inc_chk jin test or and test_attr set_attr clear_attr store \
    insert_obj loadw loadb get_prop get_prop_addr get_next_prop add sub mul div mod call_2s call_2n \
    set_colour throw";
const VAR: &str = "call storew storeb put_prop read print_char print_num random push pull \
    split_window set_window call_vs2 erase_window erase_line set_cursor get_cursor set_text_style \
    buffer_mode output_stream input_stream sound_effect read_char scan_table not call_vn call_vn2 \
    tokenise encode_text copy_table print_table check_arg_count";
const EXT: &str = "save restore log_shift art_shift set_font - - - - save_undo restore_undo \
    print_unicode check_unicode set_true_colour";

struct Assembler<'a> {
    version: u8,
    bytes: Vec<u8>,
    /// From the pass before. A label is an address, and a routine a packed one.
    names: HashMap<&'a str, usize>,
}

/// The story file. With `is_changeable`, its code lies in dynamic memory.
pub fn assemble(version: u8, source: &str, is_changeable: bool) -> Vec<u8> {
    let mut assembler = Assembler { version, bytes: Vec::new(), names: HashMap::from(BUFFERS) };
    // Sizes do not depend on the names, so the second pass has them all.
    for _ in 0..2 {
        assembler.data();
        let start = assembler.bytes.len();
        source.split(['\n', ';']).for_each(|line| assembler.line(line.trim()));
        assembler.finish(start, is_changeable);
    }
    assembler.bytes
}

/// A string, or with a length in Z-characters a word of the dictionary.
fn encode(text: &str, length: Option<usize>) -> Vec<u8> {
    let spell = |byte| match byte {
        b' ' => vec![0],
        b'a'..=b'z' => vec![byte - b'a' + 6],
        b'A'..=b'Z' => vec![4, byte - b'A' + 6],
        b'^' => vec![5, 7],
        b',' => vec![5, 19],
        _ => vec![5, 6, byte >> 5, byte & 31],
    };
    let mut codes = Vec::from_iter(text.bytes().flat_map(spell).map(u16::from));
    codes.resize(length.unwrap_or(codes.len().max(1).next_multiple_of(3)), 5);
    let word = |codes: &[u16]| (codes[0] << 10 | codes[1] << 5 | codes[2]).to_be_bytes();
    let mut bytes = Vec::from_iter(codes.chunks(3).flat_map(word));
    let last = bytes.len() - 2;
    bytes[last] |= 0x80;
    bytes
}

fn variable(name: &str) -> Option<u8> {
    match name.split_at_checked(1)? {
        ("s", "p") => Some(0),
        ("l", number) => number.parse().ok(),
        ("g", number) => Some(number.parse::<u8>().ok()? + 16),
        _ => None,
    }
}

impl<'a> Assembler<'a> {
    fn put(&mut self, address: usize, word: usize) {
        self.bytes[address..address + 2].copy_from_slice(&(word as u16).to_be_bytes());
    }

    fn push(&mut self, word: usize) {
        self.bytes.extend((word as u16).to_be_bytes());
    }

    fn packing(&self) -> usize {
        [2, 4, 4, 0, 4, 8][usize::from(self.version) - 3]
    }

    fn data(&mut self) {
        let is_small = self.version == 3;
        let (first, size) = if is_small { (OBJECTS + 62, 9) } else { (OBJECTS + 126, 14) };
        self.bytes = vec![0; first + 3 * size];
        (self.bytes[BUFFERS[0].1], self.bytes[BUFFERS[1].1]) = (40, 6);
        self.put(OBJECTS + 8, 55);
        let objects = [("Hall", [0, 0, 2]), ("lamp", [1, 3, 0]), ("box", [1, 0, 0])];
        for (entry, (name, links)) in (first..).step_by(size).zip(objects) {
            self.bytes[entry] = 0x10;
            for (index, link) in links.into_iter().enumerate() {
                self.bytes[entry + if is_small { 4 + index } else { 7 + 2 * index }] = link;
            }
            self.put(entry + size - 2, self.bytes.len());
            let name = encode(name, None);
            self.bytes.extend([&[name.len() as u8 / 2], &name[..]].concat());
            self.bytes.extend(match is_small {
                true => &[0x69, 0, 1, 0, 2, 0x26, 1, 44, 0x04, 7, 0][..],
                false => &[0x89, 0x84, 0, 1, 0, 2, 0x46, 1, 44, 0x04, 7, 0],
            });
        }
        self.put(0x08, self.bytes.len());
        let letters = if is_small { 6 } else { 9 };
        self.bytes.extend([1, b',', letters as u8 / 3 * 2, 0, WORDS.len() as u8]);
        self.bytes.extend(WORDS.iter().flat_map(|word| encode(word, Some(letters))));
    }

    fn finish(&mut self, start: usize, is_changeable: bool) {
        self.bytes.resize((self.bytes.len() + 1).next_multiple_of(8), 0);
        let (length, unit) = (self.bytes.len(), if self.version == 7 { 8 } else { self.packing() });
        let sum = self.bytes[0x40..].iter().map(|&byte| usize::from(byte)).sum();
        let static_base = if is_changeable { length } else { start };
        let fields =
            [(0x02, 1), (0x06, start), (0x0a, OBJECTS), (0x0c, GLOBALS), (0x0e, static_base)];
        for (field, value) in fields.into_iter().chain([(0x1a, length / unit), (0x1c, sum)]) {
            self.put(field, value);
        }
        self.put(0x28, if self.version == 7 { 2 } else { 0 });
        self.bytes[0x12..0x18].copy_from_slice(b"260101");
        self.bytes[0] = self.version;
    }

    fn line(&mut self, line: &'a str) {
        let (mut words, text) = line
            .split_once('"')
            .map_or((line, None), |(words, text)| (words, text.strip_suffix('"')));
        if let Some((label, rest)) = words.split_once(':') {
            self.names.insert(label, self.bytes.len());
            words = rest;
        }
        match Vec::from_iter(words.split_whitespace())[..] {
            [] => {}
            ["routine", name, locals, ref defaults @ ..] => {
                self.bytes.resize(self.bytes.len().next_multiple_of(8), 0);
                let offset = if self.version == 7 { 16 } else { 0 };
                self.names.insert(name, (self.bytes.len() - offset) / self.packing());
                self.bytes.push(locals.parse().unwrap());
                for index in 0..if self.version < 5 { locals.parse().unwrap() } else { 0 } {
                    self.push(defaults.get(index).map_or(0, |it| it.parse().unwrap()));
                }
            }
            ["bytes", ref bytes @ ..] => {
                self.bytes.extend(bytes.iter().map(|it| it.parse::<u8>().unwrap()))
            }
            ["jump", label] if variable(label).is_none() => {
                self.bytes.push(0x8c);
                self.push(self.offset(label));
            }
            [name, ref rest @ ..] => self.instruction(name, rest),
        }
        self.bytes.extend(text.into_iter().flat_map(|text| encode(text, None)));
    }

    /// For the word that is about to be added.
    fn offset(&self, label: &str) -> usize {
        self.names.get(label).unwrap_or(&0).wrapping_sub(self.bytes.len())
    }

    /// Its type and its bytes.
    fn operand(&self, word: &str) -> (u8, Vec<u8>) {
        let number =
            word.parse::<i32>().ok().or_else(|| Some(variable(word.strip_prefix('&')?)?.into()));
        match (variable(word), number) {
            (Some(variable), _) => (2, vec![variable]),
            (_, Some(small @ 0..256)) => (1, vec![small as u8]),
            (_, Some(large)) => (0, (large as u16).to_be_bytes().into()),
            _ => (0, (*self.names.get(word).unwrap_or(&0) as u16).to_be_bytes().into()),
        }
    }

    fn instruction(&mut self, name: &str, words: &[&str]) {
        let count =
            words.iter().take_while(|word| **word != "->" && !word.starts_with('?')).count();
        let (types, operands): (Vec<_>, Vec<_>) =
            words[..count].iter().map(|it| self.operand(it)).unzip();
        let [high, low] = (0..8)
            .fold(0u16, |all, it| all << 2 | u16::from(*types.get(it).unwrap_or(&3)))
            .to_be_bytes();
        let among =
            |range: &str| range.split_whitespace().position(|it| it == name).map(|it| it as u8);
        self.bytes.extend(match [OP0, OP1, OP2, VAR, EXT].map(among) {
            [Some(number), ..] => vec![0xb0 | number],
            [_, Some(number), ..] => vec![0x80 | types[0] << 4 | number],
            [_, _, Some(number), ..] => match types[..] {
                [left @ 1..=2, right @ 1..=2] => vec![(left - 1) << 6 | (right - 1) << 5 | number],
                _ => vec![0xc0 | number, high],
            },
            [.., Some(number @ (12 | 26)), _] => vec![0xe0 | number, high, low],
            [.., Some(number), _] => vec![0xe0 | number, high],
            [.., Some(number)] => vec![0xbe, number, high],
            _ => panic!("no instruction is called {name}"),
        });
        self.bytes.extend(operands.concat());
        for word in &words[count..] {
            let Some(branch) = word.strip_prefix('?') else {
                self.bytes.extend(variable(word));
                continue;
            };
            let on = if branch.starts_with('~') { 0 } else { 0x8000 };
            match branch.trim_start_matches('~') {
                "rfalse" => self.bytes.push((on >> 8) as u8 | 0x40),
                "rtrue" => self.bytes.push((on >> 8) as u8 | 0x41),
                label => self.push(on | self.offset(label) & 0x3fff),
            }
        }
    }
}
