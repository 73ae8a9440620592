//! `java.util.zip.Deflater` at its default level, which Hadoop's gzip and zlib codecs use.
//!
//! Many streams decode to the same bytes, and the libraries in Rust choose other ones than zlib does.
//! A job's output and its counters must be Hadoop's to the byte, so this makes zlib's choices.

const WINDOW: usize = 1 << 15;
const FARTHEST: usize = WINDOW - 262;
const LONGEST: usize = 258;
const SYMBOLS_IN_BLOCK: usize = (1 << 14) - 1;
const END_OF_BLOCK: usize = 256;
/// The order in which a block's header gives the lengths of the code for its code lengths.
const HEADER_ORDER: [usize; 19] =
    [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

/// A symbol, and the count and value of the extra bits after it.
type Coded = (usize, u32, usize);

/// A literal or a length, and a length's distance.
type Token = (Coded, Option<Coded>);

/// A raw deflate stream.
pub fn deflate(input: &[u8]) -> Vec<u8> {
    let mut chains = Chains { input, heads: vec![0; WINDOW], earlier: vec![0; WINDOW] };
    let (mut out, mut tokens, mut block_start) = (Bits::default(), Vec::new(), 0);
    // The match at the byte before `at`. It is written only if the one at `at` is no longer.
    let (mut at, mut waiting) = (0, None::<(usize, usize)>);
    while at < input.len() {
        let before = waiting.map_or(2, |(length, _)| length);
        let found = chains.longest_match(at, before);
        let written = match waiting.replace(found) {
            Some((length @ 3.., distance)) if found.0 <= length => {
                tokens.push((length_code(length), Some(ranged_code(distance - 1, 1))));
                (at + 1..at + length - 1).for_each(|skipped| _ = chains.insert(skipped));
                (at, waiting) = (at + length - 2, None);
                at + 1
            }
            Some(_) => {
                tokens.push(((input[at - 1].into(), 0, 0), None));
                at
            }
            None => at,
        };
        at += 1;
        if tokens.len() == SYMBOLS_IN_BLOCK {
            write_block(
                &std::mem::take(&mut tokens),
                &input[block_start..written],
                false,
                &mut out,
            );
            block_start = written;
        }
    }
    tokens.extend(waiting.map(|_| ((input[at - 1].into(), 0, 0), None)));
    write_block(&tokens, &input[block_start..], true, &mut out);
    out.bytes
}

/// The earlier places of each hash of three bytes. Place 0 stands for none.
struct Chains<'a> {
    input: &'a [u8],
    heads: Vec<usize>,
    earlier: Vec<usize>,
}

impl Chains<'_> {
    /// Returns the last place with the same hash.
    fn insert(&mut self, at: usize) -> usize {
        let Some(three) = self.input.get(at..at + 3) else { return 0 };
        let hash = three.iter().fold(0, |hash, &byte| hash << 5 ^ usize::from(byte)) % WINDOW;
        self.earlier[at % WINDOW] = std::mem::replace(&mut self.heads[hash], at);
        self.earlier[at % WINDOW]
    }

    /// A length and a distance. The length is 2 if no match is longer than `before`.
    fn longest_match(&mut self, at: usize, before: usize) -> (usize, usize) {
        let (mut from, mut best) = (self.insert(at), (before, 0));
        if from == 0 || before >= 16 || at - from > FARTHEST {
            return (2, 0);
        }
        let ahead = &self.input[at..self.input.len().min(at + LONGEST)];
        for _ in 0..if before >= 8 { 32 } else { 128 } {
            let length = ahead.iter().zip(&self.input[from..]).take_while(|(a, b)| a == b).count();
            if length > best.0 {
                best = (length, at - from);
            }
            from = self.earlier[from % WINDOW];
            if length >= ahead.len().min(128) || from <= at.saturating_sub(FARTHEST) {
                break;
            }
        }
        if best.1 == 0 || best.0 == 3 && best.1 > 4096 { (2, 0) } else { best }
    }
}

/// Each power of two is shared among 2^`bits` symbols.
fn ranged_code(value: usize, bits: u32) -> Coded {
    let extra = value.max(1).ilog2().saturating_sub(bits);
    (((extra as usize) << bits) + (value >> extra), extra, value % (1 << extra))
}

fn length_code(length: usize) -> Coded {
    let (symbol, extra, value) =
        if length == LONGEST { (28, 0, 0) } else { ranged_code(length - 3, 2) };
    (END_OF_BLOCK + 1 + symbol, extra, value)
}

/// Takes the shortest of the three kinds of block.
fn write_block(tokens: &[Token], plain: &[u8], is_last: bool, out: &mut Bits) {
    let firsts = || tokens.iter().map(|token| token.0).chain([(END_OF_BLOCK, 0, 0)]);
    let distances = || tokens.iter().filter_map(|token| token.1);
    let own = [code_lengths(firsts(), 15), code_lengths(distances(), 15)];
    let runs: Vec<Coded> = own.iter().flat_map(|lengths| run_lengths(lengths)).collect();
    let mut of_runs = code_lengths(runs.iter().copied(), 7);
    of_runs.resize(HEADER_ORDER.len(), 0);
    let listed =
        HEADER_ORDER.iter().rposition(|&symbol| of_runs[symbol] > 0).unwrap_or(0).max(3) + 1;
    let fixed_length =
        |symbol| [(144, 8), (256, 9), (280, 7), (288, 8)].into_iter().find(|it| symbol < it.0);
    let fixed = [(0..).map_while(fixed_length).map(|it| it.1).collect(), vec![5; 30]];

    let body = |codes: &[Vec<u32>; 2]| cost(firsts(), &codes[0]) + cost(distances(), &codes[1]);
    let header = 14 + 3 * listed + cost(runs.iter().copied(), &of_runs);
    let [own_bytes, fixed_bytes] =
        [header + body(&own), body(&fixed)].map(|it| (it + 3).div_ceil(8));
    out.put(is_last.into(), 1);
    if plain.len() + 4 <= own_bytes.min(fixed_bytes) {
        out.put(0, 2);
        out.free = 0;
        out.put(plain.len(), 16);
        out.put(!plain.len(), 16);
        return out.bytes.extend_from_slice(plain);
    }
    let lengths = if fixed_bytes <= own_bytes {
        out.put(1, 2);
        &fixed
    } else {
        for (value, bits) in
            [(2, 2), (own[0].len() - 257, 5), (own[1].len() - 1, 5), (listed - 4, 4)]
        {
            out.put(value, bits);
        }
        HEADER_ORDER[..listed].iter().for_each(|&symbol| out.put(of_runs[symbol] as usize, 3));
        let code = canonical(&of_runs);
        runs.iter().for_each(|&run| out.put_coded(run, &code));
        &own
    };
    let codes = [canonical(&lengths[0]), canonical(&lengths[1])];
    for &(first, distance) in tokens.iter().chain(&[((END_OF_BLOCK, 0, 0), None)]) {
        out.put_coded(first, &codes[0]);
        distance.into_iter().for_each(|distance| out.put_coded(distance, &codes[1]));
    }
}

/// In bits.
fn cost(symbols: impl Iterator<Item = Coded>, lengths: &[u32]) -> usize {
    symbols.map(|(symbol, extra, _)| (lengths[symbol] + extra) as usize).sum()
}

/// Huffman's lengths, up to the last symbol that has a code. Among equal weights the flatter tree
/// goes first, and then the shape of the heap decides.
fn code_lengths(symbols: impl Iterator<Item = Coded>, longest: usize) -> Vec<u32> {
    let mut nodes: Vec<(u32, u32)> = Vec::new();
    for (symbol, ..) in symbols {
        nodes.resize(nodes.len().max(symbol + 1), (0, 0));
        nodes[symbol].0 += 1;
    }
    let mut heap: Vec<usize> = (0..nodes.len()).filter(|&node| nodes[node].0 > 0).collect();
    // A code must have two symbols.
    while heap.len() < 2 {
        let added = if nodes.len() < 3 { nodes.len() } else { 0 };
        nodes.resize(nodes.len().max(added + 1), (0, 0));
        nodes[added].0 = 1;
        heap.push(added);
    }
    let leaves = nodes.len();
    (0..heap.len() / 2).rev().for_each(|from| sift_down(&mut heap, from, &nodes));
    let (mut taken, mut parents) = (Vec::new(), vec![0; 2 * leaves]);
    while heap.len() > 1 {
        let least = heap.swap_remove(0);
        sift_down(&mut heap, 0, &nodes);
        let next = std::mem::replace(&mut heap[0], nodes.len());
        (parents[least], parents[next]) = (nodes.len(), nodes.len());
        taken.extend([least, next]);
        nodes.push((nodes[least].0 + nodes[next].0, nodes[least].1.max(nodes[next].1) + 1));
        sift_down(&mut heap, 0, &nodes);
    }
    let (mut depths, mut counts, mut too_deep) = (vec![0; nodes.len()], vec![0; longest + 1], 0);
    for &node in taken.iter().rev() {
        too_deep += usize::from(depths[parents[node]] == longest);
        depths[node] = longest.min(depths[parents[node]] + 1);
        counts[depths[node]] += usize::from(node < leaves);
    }
    // Two leaves that were too deep get room where a shallower one moves down.
    for _ in 0..too_deep.div_ceil(2) {
        let depth = (1..longest).rfind(|&depth| counts[depth] > 0).unwrap_or(1);
        counts[depth] -= 1;
        counts[depth + 1] += 2;
        counts[longest] -= 1;
    }
    if too_deep > 0 {
        let deepest_first = (1..=longest).rev().flat_map(|it| std::iter::repeat_n(it, counts[it]));
        for (&leaf, depth) in taken.iter().filter(|&&node| node < leaves).zip(deepest_first) {
            depths[leaf] = depth;
        }
    }
    depths[..leaves].iter().map(|&depth| depth as u32).collect()
}

fn sift_down(heap: &mut [usize], mut at: usize, nodes: &[(u32, u32)]) {
    while let Some(&left) = heap.get(2 * at + 1) {
        let takes_right = heap.get(2 * at + 2).is_some_and(|&right| nodes[right] <= nodes[left]);
        let child = 2 * at + 1 + usize::from(takes_right);
        if nodes[heap[at]] <= nodes[heap[child]] {
            break;
        }
        heap.swap(at, child);
        at = child;
    }
}

/// Code lengths as a header writes them: 16 repeats the last, and 17 and 18 stand for zeros.
fn run_lengths(lengths: &[u32]) -> Vec<Coded> {
    let mut coded = Vec::new();
    for run in lengths.chunk_by(|a, b| a == b) {
        let (length, mut left) = (run[0] as usize, run.len());
        if length > 0 {
            coded.push((length, 0, 0));
            left -= 1;
        }
        while left > 0 {
            let count = left.min(if length == 0 { 138 } else { 6 });
            match (length, count) {
                (_, ..3) => coded.extend(std::iter::repeat_n((length, 0, 0), count)),
                (1.., _) => coded.push((16, 2, count - 3)),
                (0, ..11) => coded.push((17, 3, count - 3)),
                (0, _) => coded.push((18, 7, count - 11)),
            }
            left -= count;
        }
    }
    coded
}

/// Each symbol's bits, in the order in which they are written, and their count.
fn canonical(lengths: &[u32]) -> Vec<(usize, u32)> {
    let (mut code, mut next) = (vec![(0, 0); lengths.len()], 0u16);
    for length in 1..=15 {
        next <<= 1;
        for symbol in (0..lengths.len()).filter(|&symbol| lengths[symbol] == length) {
            code[symbol] = ((next.reverse_bits() >> (16 - length)).into(), length);
            next += 1;
        }
    }
    code
}

#[derive(Default)]
struct Bits {
    bytes: Vec<u8>,
    /// In the last byte.
    free: u32,
}

impl Bits {
    /// Lowest bit first.
    fn put(&mut self, mut value: usize, mut count: u32) {
        while count > 0 {
            if self.free == 0 {
                self.bytes.push(0);
                self.free = 8;
            }
            let (now, last) = (count.min(self.free), self.bytes.len() - 1);
            self.bytes[last] |= ((value % (1 << now)) << (8 - self.free)) as u8;
            (value, count, self.free) = (value >> now, count - now, self.free - now);
        }
    }

    fn put_coded(&mut self, (symbol, extra, value): Coded, code: &[(usize, u32)]) {
        self.put(code[symbol].0, code[symbol].1);
        self.put(value, extra);
    }
}

#[cfg(test)]
mod tests {
    /// The lengths and checksums are those of zlib 1.2.13's streams.
    #[test]
    fn streams_are_zlibs() {
        let known = [
            (0, 1, 2, 524292),
            (40, 4, 28, 2891189456),
            (3000, 1, 20, 1312556714),
            (3000, 256, 3005, 2144455626),
            (120000, 7, 48917, 2179635283),
            (70000, 90, 57593, 323575030),
        ];
        for (bytes, alphabet, length, checksum) in known {
            let next = |state: &u32| Some(state.wrapping_mul(1_103_515_245).wrapping_add(12_345));
            let states = std::iter::successors(Some(1), next).skip(1).take(bytes);
            let input: Vec<u8> = states.map(|state| ((state >> 16) % alphabet) as u8).collect();
            let stream = super::deflate(&input);
            assert_eq!((stream.len(), adler2::adler32_slice(&stream)), (length, checksum));
        }
    }
}
