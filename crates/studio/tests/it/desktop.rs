//! An X server and a home folder of a test's own, and the editor in it, driven by real pointer and key events.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use bevy::math::{Vec2, Vec3};
use bevy_highground::RtsCamera;
use serde_json::Value;
use tempfile::{TempDir, TempPath};

/// Only reached by a test that is failing, however slow the machine.
const PATIENCE: Duration = Duration::from_secs(240);

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    display: String,
    size: [u32; 2],
    home: TempDir,
    variables: Vec<(&'static str, OsString)>,
    _server: Running,
    /// The server keeps its pixels in a file here.
    screen: TempDir,
}

impl Desktop {
    pub fn new(width: u32, height: u32) -> Self {
        let screen = format!("{width}x{height}x24");
        let arguments = ["-displayfd", "1", "-screen", "0", &screen, "-nolisten", "tcp", "-noreset"];
        let (mut server, screen) = (Command::new("Xvfb"), tempfile::tempdir().unwrap());
        server.args(arguments).arg("-fbdir").arg(screen.path());
        let server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Running(server.expect("this test needs Xvfb, which scripts/test installs"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self {
            display: format!(":{number}"),
            size: [width, height],
            home: tempfile::tempdir().unwrap(),
            variables: Vec::new(),
            _server: server,
            screen,
        }
    }

    /// For every editor that is started here.
    pub fn with_variable(mut self, name: &'static str, value: impl AsRef<OsStr>) -> Self {
        self.variables.push((name, value.as_ref().into()));
        self
    }

    /// The editor's settings, journals and maps folder are under it.
    pub fn home(&self) -> &Path {
        self.home.path()
    }

    /// Starts an editor that fills the screen, gives it the focus, and waits until it is at rest.
    pub fn start(&self, arguments: &[&dyn AsRef<OsStr>]) -> Window<'_> {
        let mut window = self.launch(arguments);
        window.focus();
        window
    }

    /// Starts an editor that fills the screen, and waits for its first frame.
    pub fn launch(&self, arguments: &[&dyn AsRef<OsStr>]) -> Window<'_> {
        let [width, height] = self.size;
        let mut editor = Command::new(env!("CARGO_BIN_EXE_highground-studio"));
        editor
            .args(arguments.iter().map(|argument| argument.as_ref()))
            .args(["--resolution", &format!("{width}x{height}")]);
        self.run_described(editor)
    }

    /// Starts an example that has the editor's plugin, makes it fill the screen, gives it the focus, and waits
    /// until it is at rest.
    pub fn start_example(&self, name: &str, arguments: &[&dyn AsRef<OsStr>]) -> Window<'_> {
        let mut window = self.run_described(example(name, arguments));
        window.on_window(&format!("windowmove 0 0 windowsize --sync {} {}", self.size[0], self.size[1]));
        window.focus();
        window
    }

    /// Starts any example, and waits for its window. Without the editor's plugin nothing describes that, so
    /// only [`Window::send`], [`Window::title`] and [`Desktop::picture`] are of use.
    pub fn launch_example(&self, name: &str, arguments: &[&dyn AsRef<OsStr>]) -> Window<'_> {
        let mut window = self.run(example(name, arguments));
        window.wait_until("the window", |window| !window.on_window("getwindowname").is_empty());
        window
    }

    fn run_described(&self, program: Command) -> Window<'_> {
        let mut window = self.run(program);
        window.wait_until("the window", |window| !window.described().is_null());
        window
    }

    fn run(&self, mut editor: Command) -> Window<'_> {
        let description = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        // Textures take a while to make, so their cache stays where it is.
        let cache = std::env::var_os("XDG_CACHE_HOME")
            .map(PathBuf::from)
            .or(std::env::home_dir().map(|home| home.join(".cache")));
        editor.env("DISPLAY", &self.display).env("WINIT_X11_SCALE_FACTOR", "1").env("HOME", self.home());
        editor
            .env("HIGHGROUND_DESCRIBE_WINDOW", &description)
            .envs(cache.map(|cache| ("XDG_CACHE_HOME", cache)));
        for name in ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"] {
            editor.env_remove(name);
        }
        editor.envs(self.variables.iter().cloned());
        Window { desktop: self, editor: Running(editor.spawn().unwrap()), description, pauses: 0 }
    }

    /// What the screen shows.
    pub fn picture(&self) -> image::RgbImage {
        // An XWD file: a header of big-endian words, a table of colours, and then rows of blue, green, red and 0.
        let bytes = fs::read(self.screen.path().join("Xvfb_screen0")).unwrap();
        let word = |index: usize| u32::from_be_bytes(bytes[index * 4..][..4].try_into().unwrap()) as usize;
        let (start, row) = (word(0) + word(19) * 12, word(12));
        image::RgbImage::from_fn(self.size[0], self.size[1], |x, y| {
            image::Rgb([2, 1, 0].map(|part| bytes[start + y as usize * row + x as usize * 4 + part]))
        })
    }

    /// Runs `xdotool` with these words, and gives what it prints.
    pub fn xdotool<'a>(&self, words: impl IntoIterator<Item = &'a str>) -> String {
        let output = Command::new("xdotool").args(words).env("DISPLAY", &self.display).output();
        String::from_utf8(output.expect("this test needs xdotool, which scripts/test installs").stdout)
            .unwrap()
    }

    /// Only if `HIGHGROUND_PICTURES` names a folder for it, as `scripts/pictures` does. Needs ImageMagick.
    pub fn photograph_for_the_manual(&self, name: &str) {
        let Some(folder) = std::env::var_os("HIGHGROUND_PICTURES") else { return };
        let path = Path::new(&folder).join(format!("{name}.jpg"));
        // A frame is described before it is drawn.
        std::thread::sleep(Duration::from_secs(2));
        let arguments = ["-display", &self.display, "-window", "root", "-quality", "88"];
        assert!(Command::new("import").args(arguments).arg(path).status().unwrap().success());
    }
}

/// Dropping it kills the editor with SIGKILL. All that a user does waits for the editor to come to rest.
pub struct Window<'a> {
    desktop: &'a Desktop,
    editor: Running,
    description: TempPath,
    pauses: u64,
}

impl Window<'_> {
    fn described(&self) -> Value {
        serde_json::from_slice(&fs::read(&self.description).unwrap_or_default()).unwrap_or_default()
    }

    fn on_window(&self, words: &str) -> String {
        let search = format!("search --all --onlyvisible --pid {} --name . {words}", self.editor.0.id());
        self.desktop.xdotool(search.split(' '))
    }

    pub fn wait_until(&mut self, what: &str, is_done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert_eq!(self.editor.0.try_wait().unwrap(), None, "the editor stopped before {what}");
            assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}, with {:?}", self.texts());
            std::thread::sleep(Duration::from_millis(25));
        }
    }

    /// Waits until all events so far have been handled, and all that came of them shows.
    pub fn settle(&mut self) -> &mut Self {
        self.pauses += 1;
        self.desktop.xdotool(["key", "Pause"]);
        self.wait_until("it to come to rest", |window| {
            let described = window.described();
            described["pauses"].as_u64() >= Some(window.pauses) && described["is_settled"] == true
        });
        self
    }

    /// Brings it in front of any other editor.
    pub fn focus(&mut self) -> &mut Self {
        self.take_focus().settle()
    }

    /// As [`Window::focus`], but does not wait.
    pub fn take_focus(&mut self) -> &mut Self {
        self.on_window("windowraise windowfocus --sync");
        self
    }

    /// Gives the focus to the desktop, and waits until the editor is at rest.
    pub fn blur(&mut self) {
        // While the desktop has the focus, X passes it on to the window under the pointer.
        self.on_window("windowmove --sync 8 8");
        self.send("mousemove 0 0").take_focus().desktop.xdotool([
            "search",
            "--maxdepth",
            "0",
            "--name",
            "",
            "windowfocus",
        ]);
        self.wait_until("it to come to rest", |window| window.described()["is_settled"] == true);
    }

    pub fn process_id(&self) -> u32 {
        self.editor.0.id()
    }

    /// It has a star while the map differs from its file.
    pub fn title(&self) -> String {
        self.on_window("getwindowname").trim().into()
    }

    /// Each text that shows with its middle, from back to front.
    pub fn texts(&self) -> Vec<(String, f32, f32)> {
        serde_json::from_value(self.described()["texts"].take()).unwrap_or_default()
    }

    pub fn shows(&self, part: &str) -> bool {
        self.texts().iter().any(|(text, ..)| text.contains(part))
    }

    /// Sends `xdotool` commands, and does not wait.
    pub fn send(&mut self, line: &str) -> &mut Self {
        self.desktop.xdotool(line.split(' '));
        self
    }

    /// Keys as `xdotool` names them, such as `ctrl+z 2`.
    pub fn key(&mut self, keys: &str) -> &mut Self {
        self.send(&format!("key {keys}")).settle()
    }

    pub fn write(&mut self, text: &str) -> &mut Self {
        self.desktop.xdotool(["type", "--", text]);
        self.settle()
    }

    /// The middle of the foremost text that is this, with or without an icon before it.
    pub fn place_of(&self, label: &str) -> Vec2 {
        let is_label =
            |text: &str| text == label || text.split_once("  ").is_some_and(|(_, rest)| rest == label);
        let found = self.texts().into_iter().rfind(|(text, ..)| is_label(text));
        found
            .map(|(_, x, y)| Vec2::new(x, y))
            .unwrap_or_else(|| panic!("{label:?} is not among {:?}", self.texts()))
    }

    pub fn click(&mut self, label: &str) -> &mut Self {
        self.send(&format!("{} click 1", move_to(self.place_of(label)))).settle()
    }

    /// Clicks the nearest text to the right of a label, which is its field.
    pub fn click_beside(&mut self, label: &str) -> &mut Self {
        let label = self.place_of(label);
        let places = self.texts().into_iter().map(|(_, x, y)| Vec2::new(x, y));
        let beside = places.filter(|place| place.x > label.x && (place.y - label.y).abs() < 8.0);
        let field = beside.min_by(|one, other| one.x.total_cmp(&other.x)).expect("nothing is beside it");
        self.send(&format!("{} click 1", move_to(field))).settle()
    }

    pub fn camera(&self) -> RtsCamera {
        let described = &self.described()["camera"];
        let mut camera = RtsCamera::default();
        camera.focus = Vec3::from_array(serde_json::from_value(described["focus"].clone()).unwrap());
        [camera.distance, camera.pitch, camera.yaw] =
            ["distance", "pitch", "yaw"].map(|name| described[name].as_f64().unwrap() as f32);
        camera
    }

    /// Where a point of the map shows: east, up and south, in metres.
    pub fn pixel_of(&self, point: [f32; 3]) -> Vec2 {
        self.camera().pixel(point.into(), self.desktop.size.map(|side| side as f32).into()).unwrap()
    }

    pub fn point_at(&mut self, point: [f32; 3]) -> &mut Self {
        self.send(&move_to(self.pixel_of(point))).settle()
    }

    /// Through points of the map. One point is a click.
    pub fn drag(&mut self, points: &[[f32; 3]]) -> &mut Self {
        let mut moves: Vec<_> = points.iter().map(|&point| move_to(self.pixel_of(point))).collect();
        moves.insert(1, "mousedown 1".into());
        self.send(&format!("{} mouseup 1", moves.join(" "))).settle()
    }

    /// With SIGKILL. What it showed last can still be read.
    pub fn kill(&mut self) {
        self.editor.0.kill().unwrap();
        self.editor.0.wait().unwrap();
    }

    pub fn quit(mut self) -> ExitStatus {
        self.send("key ctrl+q");
        let start = Instant::now();
        loop {
            if let Some(status) = self.editor.0.try_wait().unwrap() {
                return status;
            }
            assert!(start.elapsed() < PATIENCE, "it did not quit, with {:?}", self.texts());
            std::thread::sleep(Duration::from_millis(25));
        }
    }
}

/// `cargo test --workspace` builds them all, unless it is told which tests to build.
pub fn example(name: &str, arguments: &[&dyn AsRef<OsStr>]) -> Command {
    let path = Path::new(env!("CARGO_BIN_EXE_highground-studio")).with_file_name("examples").join(name);
    assert!(path.exists(), "{} is missing; `cargo build --workspace --examples` makes it", path.display());
    let mut example = Command::new(path);
    example.args(arguments.iter().map(|argument| argument.as_ref()));
    example
}

pub fn move_to(pixel: Vec2) -> String {
    format!("mousemove {:.0} {:.0}", pixel.x, pixel.y)
}
