use std::{fs, io, process::Command, thread};

fn main() -> io::Result<()> {
    let mut name = String::new();
    io::stdin().read_line(&mut name)?;
    thread::spawn(move || fs::write("note.txt", format!("hello {name}"))).join().unwrap()?;
    assert!(Command::new("cat").arg("note.txt").status()?.success());
    Ok(())
}
