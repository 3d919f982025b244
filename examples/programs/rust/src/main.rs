//! A bot program: one JSON request a line on stdin, one JSON answer a line on stdout. Log to stderr.
mod choose;
mod json;

use json::Json;

fn main() -> std::io::Result<()> {
    for line in std::io::stdin().lines() {
        // The move is given back as it came, in its quotes. A whole line is flushed.
        println!("{{\"move\":{}}}", choose::choose(Json(&line?)).0);
    }
    Ok(())
}
