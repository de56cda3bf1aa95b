//! Drives the real window, on an X server of its own.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::{Desk, differences, succeed};

/// Stops a process when a test ends, however it ends.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// Polls until something has happened. The limit only keeps a failure from hanging.
fn wait_for<T>(what: &str, mut poll: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(result) = poll() {
            return result;
        }
        assert!(
            start.elapsed() < Duration::from_secs(180),
            "never saw {what}"
        );
        std::thread::sleep(Duration::from_millis(50));
    }
}

struct Session {
    viewer: Running,
    _server: Running,
    display: String,
    desk: Desk,
}

impl Session {
    fn start(arguments: &str) -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -screen 0 800x600x24 -nolisten tcp -noreset".split(' '));
        let mut server = Running(
            xvfb.stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .expect("Xvfb is needed"),
        );
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap())
            .read_line(&mut number)
            .unwrap();
        let display = format!(
            ":{}",
            number
                .trim()
                .parse::<u32>()
                .expect("Xvfb names its display")
        );

        let desk = Desk::new();
        let log = |name| std::fs::File::create(desk.path(name)).unwrap();
        let mut bevel = desk.bevel(&format!("view --validate --size 640x400 {arguments}"));
        bevel
            .env("DISPLAY", &display)
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("WAYLAND_SOCKET");
        bevel
            .env("XDG_CACHE_HOME", desk.path("cache"))
            .env("WINIT_X11_SCALE_FACTOR", "1");
        let viewer = Running(
            bevel
                .stdout(log("stdout"))
                .stderr(log("stderr"))
                .spawn()
                .unwrap(),
        );
        Self {
            viewer,
            _server: server,
            display,
            desk,
        }
    }

    fn log(&self, name: &str) -> String {
        std::fs::read_to_string(self.desk.path(name)).unwrap()
    }

    fn xdotool(&self) -> Command {
        let mut command = Command::new("xdotool");
        command.env("DISPLAY", &self.display);
        command
    }

    fn act(&self, actions: &str) {
        succeed(self.xdotool().args(actions.split_whitespace()));
    }

    /// The window's id, once it has this title.
    fn window(&mut self, title: &str) -> String {
        wait_for(title, || {
            assert!(
                self.viewer.0.try_wait().unwrap().is_none(),
                "{}",
                self.log("stderr")
            );
            let found = self
                .xdotool()
                .args(["search", "--name", title])
                .output()
                .expect("xdotool is needed");
            String::from_utf8(found.stdout)
                .unwrap()
                .lines()
                .next()
                .map(String::from)
        })
    }

    /// Takes a screenshot, which also shows that the window has drawn all the input before it.
    fn settle(&self) -> String {
        let mut names = (1..).map(|number| format!("bevel-{number}.png"));
        let name = names.find(|name| !self.desk.path(name).exists()).unwrap();
        self.act("key s");
        wait_for(&name, || self.desk.path(&name).exists().then_some(()));
        name
    }

    fn drag(&self, button: u8, from: &str, to: &str) {
        for step in [
            format!("mousemove {from}"),
            format!("mousedown {button}"),
            format!("mousemove {to}"),
            format!("mouseup {button}"),
        ] {
            self.act(&step);
            self.settle();
        }
    }

    fn open(&self, name: &str) {
        self.act(&format!("type o{name}"));
        self.act("key Return");
    }

    fn finish(&mut self) -> Option<i32> {
        wait_for("the exit", || self.viewer.0.try_wait().unwrap()).code()
    }
}

#[test]
fn load_drag_resize_switch_method_and_quit() {
    let mut session = Session::start("--msaa 1");
    let window = session.window("built-in model, field");
    session.act(&format!(
        "windowmove {window} 0 0 windowfocus --sync {window}"
    ));

    session.open("cube.obj");
    session.window("cube.obj, field");
    session.desk.write("broken.obj", "v 0 0 0\nf 1 2 3\n");
    session.open("broken.obj");
    wait_for("the bad file's error", || {
        session.log("stderr").contains("broken.obj").then_some(())
    });

    session.drag(1, "400 300", "500 320");
    session.drag(3, "500 300", "480 300");
    session.drag(1, "320 100", "384 100");
    session.act(&format!(
        "windowunmap --sync {window} windowmap --sync {window} windowfocus --sync {window}"
    ));
    session.act(&format!(
        "windowsize --sync {window} 1 1 windowsize --sync {window} 700 450 key 4"
    ));
    session.window("cube.obj, chamfer");
    let screenshot = session.settle();
    session.act("key q");
    assert_eq!(session.finish(), Some(0), "{}", session.log("stderr"));
    assert_eq!(
        session.log("stderr").lines().count(),
        1,
        "{}",
        session.log("stderr")
    );

    let command = session.log("stdout");
    for expected in [
        "cube.obj --method chamfer",
        "--size 700x450",
        "--split 0.6",
        "--orbit '-67,30'",
        "--pan",
    ] {
        assert!(command.contains(expected), "no {expected} in {command}");
    }
    // The command that it printed draws what it showed.
    succeed(
        &mut session
            .desk
            .bevel(&command.replace('\'', "")["bevel".len()..]),
    );
    let differing = differences(
        &session.desk.picture(&screenshot),
        &session.desk.picture("bevel.png"),
    );
    assert!(differing < 700 * 450 / 500, "{differing} pixels differ");
}

#[test]
fn running_out_of_gpu_memory_gives_up_msaa_and_carries_on() {
    let mut session = Session::start("--memory-limit 96 --aov wireframe");
    let window = session.window("built-in model, field");
    session.act(&format!(
        "windowfocus --sync {window} windowsize --sync {window} 2400 1600"
    ));
    wait_for("the message", || {
        session
            .log("stderr")
            .contains("out of GPU memory")
            .then_some(())
    });
    session.act(&format!("windowsize --sync {window} 640 400 key 2"));
    session.window("built-in model, classic");
    session.act("key q");
    assert_eq!(session.finish(), Some(0), "{}", session.log("stderr"));
    assert!(session.log("stdout").contains("--msaa 1"));
}

#[test]
fn a_bad_first_file_ends_the_viewer_with_its_error() {
    let mut session = Session::start("missing.stl");
    assert_eq!(session.finish(), Some(1));
    let message = session.log("stderr");
    assert!(
        message.starts_with("error: missing.stl") && message.lines().count() == 1,
        "{message}"
    );
}
