//! Printing, the output streams (section 7) and the instructions for the screen.

use koine_core::Message;

use super::Turn;
use super::state::Table;
use crate::code::{Continuation, Opcode};
use crate::memory::Register;
use crate::processor::Service;
use crate::screen::Choice;
use crate::story_file::{Version, header};
use crate::text::{Characters, NEWLINE, Zscii, decode};
use crate::trap::Trap;

const MOST_TABLES: usize = 16;
/// The bit of Flags 1 by which a story of version 3 shows the time, and not the score.
const SHOWS_TIME: u8 = 2;

impl Turn<'_> {
    /// Carries out an instruction that only shows something, and returns its result.
    pub(super) fn output(&mut self, service: &Service) -> Result<u16, Trap> {
        use Opcode::*;
        let [a, b, c, d] = service.operands;
        let (memory, screen) = (&mut self.processor.memory, &mut self.state.devices.screen);
        let story = memory.story();
        match (service.opcode, service.then) {
            (Print, Continuation::Next(text)) => self.print_string(text)?,
            (PrintRet, Continuation::Next(text)) => {
                self.print_string(text)?;
                self.print(&[NEWLINE])?;
            }
            (PrintAddr, _) => self.print_string(a.into())?,
            (PrintPaddr, _) => {
                let address = story.string_address(a);
                self.print_string(address)?;
            }
            (PrintObj, _) => {
                if let Some(name) = memory.objects.name(memory, a) {
                    self.print_string(name.into())?;
                }
            }
            (PrintChar, _) if a == 0 => {}
            (PrintChar, _) => self.print(&[a.try_into().unwrap_or(b'?')])?,
            (PrintNum, _) => self.print((a as i16).to_string().as_bytes())?,
            (NewLine, _) => self.print(&[NEWLINE])?,
            (PrintUnicode, _) => self.print_unicode(Characters::printable(a))?,
            (CheckUnicode, _) => {
                let character =
                    Some(Characters::printable(a)).filter(|&it| u32::from(it) == a.into());
                let can_be_typed = character.and_then(|it| story.characters.zscii(it)).is_some();
                return Ok(u16::from(character.is_some()) | u16::from(can_be_typed) << 1);
            }
            (PrintTable, _) => self.print_table(a, b, if service.count > 2 { c } else { 1 }, d)?,
            (OutputStream, _) => self.select_stream(a as i16, b)?,
            (InputStream, _) if a == 1 => self.notify(Message::NoCommandFiles),
            (ShowStatus, _) => self.show_status()?,
            (SplitWindow, _) => {
                screen.split(a);
                self.processor.charge(screen.upper.size() / 2);
            }
            (SetWindow, _) => screen.select(a),
            (EraseWindow, _) => {
                self.processor.charge(screen.upper.size());
                screen.erase(a as i16, &mut self.lower);
            }
            (EraseLine, _) if a == 1 => {
                screen.erase_line();
                self.processor.charge(screen.columns.into());
            }
            (SetCursor, _) => screen.set_cursor(a as i16, b as i16),
            (GetCursor, _) => {
                let (row, column) = screen.upper.cursor;
                memory.set_word(a, row as u16 + 1)?;
                memory.set_word(a.wrapping_add(2), column as u16 + 1)?;
            }
            (SetTextStyle, _) => screen.pen().set_style(a),
            (SetFont, _) => return Ok(screen.pen().set_font(a)),
            (SetColour, _) => screen.pen().set_colours(Choice::numbered(a), Choice::numbered(b)),
            (SetTrueColour, _) => screen.pen().set_colours(Choice::exact(a), Choice::exact(b)),
            _ => {}
        }
        Ok(0)
    }

    fn print_string(&mut self, address: u32) -> Result<(), Trap> {
        let mut text = std::mem::take(&mut self.spare);
        text.clear();
        let words = decode(&self.processor.memory, address, &mut text)?;
        self.processor.charge(8 * words);
        self.print(&text)?;
        self.spare = text;
        Ok(())
    }

    pub(super) fn print(&mut self, text: &[Zscii]) -> Result<(), Trap> {
        self.processor.charge(2 * text.len());
        let is_fixed = self.flags() & header::FIXED_WIDTH_BIT != 0;
        let (memory, devices) = (&mut self.processor.memory, &mut self.state.devices);
        if let Some(Table { address, length }) = devices.tables.last_mut() {
            memory.set_bytes(address.wrapping_add(2).wrapping_add(*length), text)?;
            *length = length.wrapping_add(text.len() as u16);
        } else if !devices.is_muted {
            let text = text.iter().filter_map(|&code| memory.story().characters.unicode(code));
            devices.screen.print(text, is_fixed, &mut self.lower)?;
        }
        Ok(())
    }

    fn print_unicode(&mut self, character: char) -> Result<(), Trap> {
        let is_fixed = self.flags() & header::FIXED_WIDTH_BIT != 0;
        let devices = &mut self.state.devices;
        if devices.tables.is_empty() && !devices.is_muted {
            return devices.screen.print([character].into_iter(), is_fixed, &mut self.lower);
        }
        self.print(&[self.processor.memory.story().characters.zscii(character).unwrap_or(b'?')])
    }

    fn print_table(&mut self, text: u16, width: u16, height: u16, skip: u16) -> Result<(), Trap> {
        let column = self.state.devices.screen.upper.cursor.1;
        for row in 0..height {
            if row > 0 {
                self.print(&[NEWLINE])?;
                let screen = &mut self.state.devices.screen;
                if screen.is_upper_selected {
                    screen.upper.cursor.1 = column;
                }
            }
            let start = text.wrapping_add(row.wrapping_mul(width.wrapping_add(skip)));
            let line = self.processor.memory.bytes(start, width.into()).to_vec();
            self.print(&line)?;
            self.processor.check_steps()?;
        }
        Ok(())
    }

    fn select_stream(&mut self, stream: i16, address: u16) -> Result<(), Trap> {
        let devices = &mut self.state.devices;
        match stream {
            1 | -1 => devices.is_muted = stream < 0,
            2 | -2 => self.set_flags(header::TRANSCRIPT_BIT, if stream > 0 { u8::MAX } else { 0 }),
            3 if devices.tables.len() >= MOST_TABLES => return Err(Trap::NestedTables),
            3 => devices.tables.push(Table { address, length: 0 }),
            -3 => {
                if let Some(Table { address, length }) = devices.tables.pop() {
                    self.processor.memory.set_word(address, length)?;
                }
            }
            4 => self.notify(Message::NoCommandFiles),
            _ => {}
        }
        Ok(())
    }

    /// Only version 3 leaves the status line to the interpreter (section 8.2).
    pub(super) fn show_status(&mut self) -> Result<(), Trap> {
        let memory = &self.processor.memory;
        if memory.story().version != Version::V3 {
            return Ok(());
        }
        let [place, first, second] =
            [16, 17, 18].map(|number| Register::variable(number).map_or(0, |it| memory.get(it)));
        let figures = match memory.byte(header::FLAGS_1) & SHOWS_TIME {
            0 => Message::StatusScore { score: (first as i16).into(), moves: second },
            _ => Message::StatusTime { time: format!("{first}:{second:02}") },
        };
        let place = memory.objects.text_of_name(memory, place);
        self.state.devices.screen.show_status(&place, &self.locale.text(figures));
        self.processor.charge(2048 + 8 * place.len());
        Ok(())
    }
}
