// What the page is sent. `../src/site.rs` and the core's `json` module write it.

export type { Texts } from "./catalogue.js";

export interface Run {
  text: string;
  bold: boolean;
  colour: string | null;
  link: number | null;
  italic?: true;
  reverse?: true;
  fixed?: true;
  background?: string;
}

export interface Paragraph {
  type: "paragraph";
  gap: number;
  runs: Run[];
  indents: [hanging: number, right: number];
}

export interface Rectangle {
  left: number;
  top: number;
  width: number;
  height: number;
  x: number;
  y: number;
}

export interface Picture {
  type: "picture";
  file: string;
  screen: "upper" | "lower" | null;
  rectangle: Rectangle | null;
}

export interface Message {
  type: "input" | "notice" | "error";
  text: string;
}

export type LogItem =
  | Paragraph
  | Picture
  | Message
  /** The page adds this one itself. */
  | { type: "cover"; file: string; unless: string[] }
  | { type: "clear" }
  | { type: "join" }
  | { type: "music"; tune: string | null }
  | { type: "pause"; seconds: number | null };

export interface Turn {
  moved: boolean;
  /** In a book that has several, if it is known. */
  language: string | null;
  entries: LogItem[];
}

export interface UpperWindow {
  rows: Run[][];
  cursor: { row: number; column: number } | null;
}

export interface Frame {
  links: { text: string }[];
  buttons: ("prev" | "back" | "next")[];
  used_slots: number[];
  status: string | null;
  upper_window: UpperWindow | null;
  error: string | null;
  typed: string;
  ending_keys: string[];
  /** In milliseconds. */
  timer: number | null;
  prompt: string;
  /** Only after a jump, such as a load. */
  scene: object | null;
  expects:
    | { type: "command" | "key" | "name" | "nothing" }
    | { type: "number"; highest: number; optional: boolean }
    | { type: "yes_or_no"; yes: string; no: string };
}

export interface Story {
  title: string;
  author: string | null;
  /** A picture's name. */
  cover: string | null;
  language: string | null;
  foreground: string | null;
  background: string | null;
  link_colour: string | null;
  two_screens: boolean;
}

export interface Save {
  is_slot: boolean;
  name: string;
}

export interface ShelvedGame {
  id: string;
  description: string;
}

export interface Update {
  game: string;
  revision: number;
  problems: string[];
  is_behind: boolean;
  story: Story;
  locale: string;
  texts: Record<string, string> | null;
  offers_resume: boolean;
  offer: string | null;
  whole: boolean;
  turns: Turn[];
  frame: Frame;
  view: LogItem[] | null;
  page: LogItem[];
  picture: Picture | null;
  upper: Picture[];
  lower: Picture[];
  music: string | null;
  can_undo: boolean;
  saves: Save[];
  download: string | null;
  ends_script: boolean;
}

export type Action = { input: string } | { resume: boolean } | { reply: string } | { switch: string } | { file: File };

/** How many characters of fixed width the page has room for. */
export interface Room {
  columns: number;
  rows: number;
}

/** A button above the prompt. */
export interface Choice {
  label: string;
  choose: () => void;
  /** The number of the link that it stands for. */
  link?: number;
  primary?: boolean;
  disabled?: boolean;
}
