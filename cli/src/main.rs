//! The `koine` command.

fn main() {}
