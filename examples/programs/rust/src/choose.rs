use crate::json::Json;

/// A linear congruential generator. Its high bits are random enough to break ties.
struct Rng(u64);

impl Rng {
    fn float(&mut self) -> f64 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1);
        (self.0 >> 11) as f64 / (1u64 << 53) as f64
    }

    fn pick<T: Copy>(&mut self, list: &[T]) -> T {
        list[(self.float() * list.len() as f64) as usize]
    }
}

/// Returns one of the legal moves.
pub fn choose(request: Json) -> Json {
    let mut rng = Rng(request.get("seed").number() as u64); // the same request always gets the same answer
    let legal = request.get("legal").items();
    if rng.float() < request.get("params").get("noise").number() {
        return rng.pick(&legal);
    }
    let gains: Vec<f64> = request.get("gains").items().iter().map(Json::number).collect();
    let most = gains.iter().copied().fold(f64::MIN, f64::max);
    let best: Vec<usize> = (0..legal.len()).filter(|&at| gains[at] == most).collect();
    legal[rng.pick(&best)]
}
