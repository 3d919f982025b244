//! Just enough JSON for the arena's requests, which have no spaces between their parts.

/// A value, as a slice of the line that it stands in.
#[derive(Clone, Copy)]
pub struct Json<'a>(pub &'a str);

impl<'a> Json<'a> {
    pub fn number(&self) -> f64 {
        self.0.parse().expect("a number")
    }

    /// The values of a list, or the keys and values of an object in turn.
    pub fn items(&self) -> Vec<Json<'a>> {
        let (mut found, mut start, mut depth) = (Vec::new(), 1, 0);
        let (mut is_quoted, mut is_escaped) = (false, false);
        for (at, symbol) in self.0.bytes().enumerate().skip(1) {
            match symbol {
                _ if is_escaped => is_escaped = false,
                b'\\' => is_escaped = true,
                b'"' => is_quoted = !is_quoted,
                _ if is_quoted => {}
                b'[' | b'{' => depth += 1,
                b']' | b'}' if depth > 0 => depth -= 1,
                b']' | b'}' | b',' | b':' if depth == 0 && at > start => {
                    found.push(Json(&self.0[start..at]));
                    start = at + 1;
                }
                _ => {}
            }
        }
        found
    }

    pub fn get(&self, key: &str) -> Json<'a> {
        let parts = self.items();
        let pair = parts.chunks(2).find(|pair| pair[0].0.trim_matches('"') == key);
        pair.unwrap_or_else(|| panic!("The request has no {key}"))[1]
    }
}
