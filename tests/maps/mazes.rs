//! Mazes: every exit can be read off the map.

use std::collections::BTreeSet;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::map;
use super::sheet::{Exit, Sheet};
use crate::support::assert_contains;

const LETTERS: [char; 6] = ['N', 'S', 'E', 'W', 'U', 'D'];

/// By room, from 1: where each of [`LETTERS`] leads.
type Maze = [[usize; 6]];

/// It has loops, twin exits, one-way exits, bent passages, stairs, and one plain passage.
const BURROW: &Maze = &[
    [1, 2, 3, 1, 0, 0],
    [1, 4, 3, 3, 0, 5],
    [2, 3, 4, 1, 0, 0],
    [4, 1, 6, 2, 4, 4],
    [5, 5, 0, 0, 2, 3],
    [0, 0, 0, 4, 0, 0],
];

fn source(maze: &Maze) -> String {
    let room = |(exits, number): (&[usize; 6], usize)| {
        format!("#{number},Burrow,,0,{}\nEarth.\n", exits.map(|to| to.to_string()).join(","))
    };
    format!("@eng.adh\n[Locations]\n{}", String::from_iter(maze.iter().zip(1..).map(room)))
}

fn exits(maze: &Maze) -> BTreeSet<Exit> {
    let rooms = maze.iter().zip(1..);
    let all = rooms.flat_map(|(exits, from)| {
        LETTERS.iter().zip(exits).map(move |(&way, &to)| (from, way, to))
    });
    all.filter(|(_, _, to)| *to != 0).collect()
}

fn sheet(source: &str) -> Sheet {
    let sheet = Sheet::read(&map("a.adv", source, "a.svg"));
    sheet.assert_tidy();
    sheet
}

#[test]
fn every_exit_of_a_small_maze_is_a_line() {
    assert_eq!(sheet(&source(BURROW)).drawn(), exits(BURROW));
}

#[test]
fn graphviz_gets_every_exit_and_the_numbers_of_rooms_with_one_name() {
    let dot = map("a.adv", &source(BURROW).replace("#6,Burrow", "#6,Larder"), "a.dot");
    assert_eq!(dot.matches(" -> ").count(), exits(BURROW).len());
    let lines = [
        "\"2\" [label=\"Burrow (2)\"];",
        "\"6\" [label=\"Larder\"];",
        "\"1\" -> \"1\" [label=\"north\"];",
        "\"1\" -> \"1\" [label=\"west\"];",
        "\"2\" -> \"3\" [label=\"east\"];",
        "\"2\" -> \"3\" [label=\"west\"];",
    ];
    assert_contains(&dot, &lines);
}

#[test]
fn no_exit_of_a_random_maze_is_lost_or_invented() {
    for seed in 0..8 {
        let (mut dice, rooms) = (ChaCha8Rng::seed_from_u64(seed), 2 + seed as usize);
        // Two exits in three are open.
        let mut exit = || (dice.next_u32() as usize % (rooms * 3 / 2) + 1).checked_sub(rooms / 2);
        let maze = Vec::from_iter((0..rooms).map(|_| [(); 6].map(|()| exit().unwrap_or(0))));
        let sheet = sheet(&source(&maze));
        assert_eq!(&sheet.drawn() | &sheet.written(), exits(&maze), "seed {seed}");
    }
}

#[test]
fn regions_that_only_a_rule_joins_are_neighbours() {
    // Two corridors from west to east, and a rule from the end of one to the middle of the other.
    let room = |number: usize| {
        let [east, west] = [(!number.is_multiple_of(4), number + 1), (number % 4 != 1, number - 1)]
            .map(|(is_open, to)| if is_open { to } else { 0 });
        [0, 0, east, west, 0, 0]
    };
    let rules = "[Actions]\nif verb wait, at 4\nthen goto 6\n";
    let sheet = sheet(&(source(&Vec::from_iter((1..=8).map(room))) + rules));
    assert!(sheet.longest_line() < 120, "{}", sheet.longest_line());
}
