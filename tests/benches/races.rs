//! Races `koine` against a peer on the same work, and prints how many times faster it is.
//!
//! Each race first checks that both sides did the same work. `cargo bench --bench races -- NAME`
//! runs one. Frotz, the Inform compiler, npm and GNU time must be installed.

mod growing;
mod growth;
mod library_game;
mod works;

use std::fs::File;
use std::io::{BufWriter, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

const KOINE: &str = env!("CARGO_BIN_EXE_koine");
const FROTZ: &str = "/usr/games/dfrotz -q -m -w 80 -h 5 maze.z8";
const AS_TEXTWRAP: &str = "--be-textwrap";
const STEPS: usize = 60_000;

struct Track(TempDir);

impl Track {
    fn write(&self, name: &str, content: &str) {
        std::fs::write(self.0.path().join(name), content).unwrap();
    }

    /// Runs a command line on the file `input`.
    fn run(&self, line: &str) -> (Duration, String) {
        let mut words = line.split(' ');
        let mut command = match words.next().unwrap() {
            "koine" => Command::new(KOINE),
            "self" => Command::new(std::env::current_exe().unwrap()),
            program => Command::new(program),
        };
        let input = File::open(self.0.path().join("input")).map_or(Stdio::null(), Stdio::from);
        let began = Instant::now();
        let output = command.args(words).current_dir(self.0.path()).stdin(input).output();
        let (time, output) =
            (began.elapsed(), output.unwrap_or_else(|error| panic!("{line}: {error}")));
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        (time, String::from_utf8_lossy(&output.stdout).into_owned())
    }

    /// The median of the second's time over the first's, run in turns.
    fn ratio(&self, first: &str, second: &str, rounds: usize) -> f64 {
        let mut ratios: Vec<_> =
            (0..rounds).map(|_| self.run(second).0.div_duration_f64(self.run(first).0)).collect();
        ratios.sort_by(f64::total_cmp);
        ratios[rounds / 2]
    }

    /// Both must print `sign` equally often, to within a hundredth.
    fn race(&self, ours: &str, theirs: &str, sign: &str, rounds: usize) -> f64 {
        let [mine, peers] = [ours, theirs].map(|line| self.run(line).1.matches(sign).count());
        assert!(
            peers > 0 && mine.abs_diff(peers) <= peers / 100,
            "different work: {mine} against {peers}"
        );
        self.ratio(ours, theirs, rounds)
    }

    fn against_frotz(&self, commands: usize, sign: &str, rounds: usize) -> f64 {
        self.write("maze.adv", &works::maze_in_mac());
        self.write("maze.inf", &works::maze_in_inform());
        self.run("inform6 -v8 -~S maze.inf maze.z8");
        self.write("input", &works::maze_commands(commands));
        self.race("koine maze.adv --width 80", FROTZ, sign, rounds)
    }

    fn compile_library_game(&self, rooms: usize) {
        self.write("maze.inf", &library_game::source(rooms));
        self.run("inform6 -v8 +/usr/share/inform6/library maze.inf maze.z8");
    }

    fn on_the_same_code(&self) -> f64 {
        self.compile_library_game(8);
        self.write("input", &library_game::commands(300));
        self.race("koine maze.z8 --width 80", FROTZ, "trembles", 5)
    }

    /// The median time to the first prompt of the largest story file, and the peak of a long game.
    fn large_story(&self) {
        self.compile_library_game(library_game::MOST_ROOMS);
        let size = self.0.path().join("maze.z8").metadata().unwrap().len() >> 10;
        let mut times = Vec::from_iter((0..101).map(|_| self.run("koine maze.z8").0));
        times.sort();
        let ratio = self.race("koine maze.z8", FROTZ, "drips", 101);
        self.write("input", &library_game::commands(3000));
        self.run(&format!("time --format=%M --output=peak {KOINE} maze.z8 --json"));
        let peak = std::fs::read_to_string(self.0.path().join("peak")).unwrap();
        let (start, peak) = (times[50], peak.trim().parse::<usize>().unwrap().div_ceil(1024));
        println!(
            "large: {size} KiB start in {start:.1?}, {ratio:.2} times the speed of dfrotz, and play in {peak} MiB"
        );
    }

    fn against_ink(&self) -> f64 {
        self.write("book.prg", &works::book_in_hlpview());
        self.write("book.ink", &works::book_in_ink());
        self.write("package.json", "{}");
        self.run("npm install inkjs@2");
        self.write("input", &works::book_choices(STEPS));
        self.write("ink.cjs", include_str!("ink.cjs"));
        self.race("koine book.prg", "node ink.cjs", "hums", 3)
    }

    fn against_textwrap(&self) -> f64 {
        self.write("input", &works::german(11_000_000));
        self.race("koine render --width 72", &format!("self {AS_TEXTWRAP}"), "\n", 5)
    }

    /// The best of five runs. There is no peer.
    fn requests(&self) {
        const REQUESTS: usize = 200_000;
        self.write("input", &works::requests(REQUESTS));
        let runs = std::iter::repeat_with(|| self.run("koine render --json")).take(5);
        let (time, replies) = runs.min().unwrap();
        assert_eq!(replies.matches("\"error\":null").count(), REQUESTS);
        println!("requests: {:.0} a second", REQUESTS as f64 / time.as_secs_f64());
    }
}

fn be_textwrap() {
    let options = textwrap::Options::new(72).wrap_algorithm(textwrap::WrapAlgorithm::FirstFit);
    let mut out = BufWriter::new(std::io::stdout().lock());
    for paragraph in std::io::read_to_string(std::io::stdin()).unwrap().split("\n\n") {
        writeln!(out, "{}\n", textwrap::fill(&paragraph.replace('\n', " "), &options)).unwrap();
    }
}

fn main() {
    let arguments: Vec<_> =
        std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if arguments == [AS_TEXTWRAP] {
        return be_textwrap();
    }
    for name in ["turns", "start", "zcode", "large", "links", "wrap", "requests", "growth"] {
        if !arguments.is_empty() && !arguments.iter().any(|wanted| wanted == name) {
            continue;
        }
        let track = Track(TempDir::new().unwrap());
        let (peer, ratio) = match name {
            "turns" => ("dfrotz", track.against_frotz(STEPS, "clicks", 5)),
            "start" => ("dfrotz", track.against_frotz(0, "Cavern", 101)),
            "zcode" => ("dfrotz", track.on_the_same_code()),
            "large" => {
                track.large_story();
                continue;
            }
            "links" => ("inkjs", track.against_ink()),
            "wrap" => ("textwrap", track.against_textwrap()),
            "requests" => {
                track.requests();
                continue;
            }
            _ => return growth::measure(track.0.path()),
        };
        println!("{name}: {ratio:.2} times the speed of {peer}");
    }
}
