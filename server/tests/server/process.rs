//! The real binary, as a process.

use nix::sys::signal::{SIGTERM, Signal, kill};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};

pub fn emberclock(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_emberclock"));
    command.args(["--bind", "127.0.0.1:0", "--data-dir"]).arg(folder).env_remove("DATABASE_URL");
    command
}

pub fn success(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

pub fn failure(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

/// A server, and its address.
pub struct Running(Child, pub String);

impl Running {
    pub fn start(command: &mut Command) -> Running {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let address = lines.find_map(|line| Some(line.split_once("On this computer: http://")?.1.to_string()));
        Running(child, address.unwrap())
    }

    pub fn end(&mut self, signal: Signal) -> ExitStatus {
        if self.0.try_wait().unwrap().is_none() {
            kill(nix::unistd::Pid::from_raw(self.0.id() as i32), signal).unwrap();
        }
        self.0.wait().unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.end(SIGTERM);
    }
}
