//! A `<math>` element, as TeX.

use html5gum::Token;

/// Operators that only tell a reader of the screen what a gap means.
const INVISIBLE: [char; 4] = ['\u{2061}', '\u{2062}', '\u{2063}', '\u{2064}'];

/// Takes the tokens up to the end of the `<math>` that has just begun. A broken one gives nothing.
pub(super) fn read(tokens: &mut impl Iterator<Item = Token>) -> Option<String> {
    // The name and the children of each element that is open.
    let mut open = vec![(b"math".to_vec(), Vec::new())];
    loop {
        let child = match tokens.next()? {
            Token::StartTag(tag) if !tag.self_closing => {
                open.push((tag.name.to_vec(), Vec::new()));
                continue;
            }
            Token::String(text) if !text.trim_ascii().is_empty() => {
                String::from_utf8_lossy(&text).replace(INVISIBLE, "")
            }
            Token::EndTag(tag) => {
                let (name, children) = open.pop_if(|(name, _)| *name == *tag.name)?;
                written(&name, &children)
            }
            _ => continue,
        };
        match open.last_mut() {
            Some((_, children)) => children.push(child),
            None => return Some(child),
        }
    }
}

fn written(element: &[u8], children: &[String]) -> String {
    match (element, children) {
        (b"msub" | b"munder", [base, below]) => format!("{base}_{{{below}}}"),
        (b"msup", [base, above]) => format!("{base}^{{{above}}}"),
        (b"msubsup" | b"munderover", [base, below, above]) => {
            format!("{base}_{{{below}}}^{{{above}}}")
        }
        (b"mfrac", [above, below]) => format!("\\frac{{{above}}}{{{below}}}"),
        (b"msqrt", _) => format!("\\sqrt{{{}}}", children.concat()),
        (b"mo", [word]) if word.starts_with(char::is_alphabetic) => format!(" {word} "),
        // The last is the annotation, if there is one, and that is the author's TeX.
        (b"semantics", [.., last]) => last.clone(),
        _ => children.concat(),
    }
}
