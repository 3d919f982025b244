name: rust-starter
build: cargo build --release --quiet --target-dir target
command: target/release/bot
extras: [gains] # what each legal move earns at once
params:
  noise: { default: 0.1, min: 0, max: 1, description: How often it plays at random }
