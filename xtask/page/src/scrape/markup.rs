//! HTML and Markdown, as the lines that a browser would show.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::mathml;

/// The elements that stand on lines of their own.
const BLOCKS: &str = "blockquote dd div dt h1 h2 h3 h4 h5 h6 hr li ol p section table title tr ul";
/// The elements that hold no prose, and how their classes begin. KaTeX and MathJax write each
/// formula several times, and without these its TeX or its MathML is left.
const HIDDEN: [&str; 7] = ["script", "style", "noscript", "select", "textarea", "svg", "mjx-math"];
const RENDERED: [&str; 2] = ["katex-html", "MathJax"];
/// Where BOJ keeps a formula's TeX, beside its MathML.
const TEX_CLASS: &str = "mjx-copytext";

/// A heading, a paragraph, a table row with tabs between its cells, or a whole `<pre>`.
#[derive(Default)]
pub(super) struct Block {
    pub text: String,
    pub is_pre: bool,
    /// Whether a line end stood right after `<pre>`. HTML does not count that one.
    pub lost_line_end: bool,
}

#[derive(Default)]
pub(super) struct Document {
    pub title: Option<String>,
    pub blocks: Vec<Block>,
    /// The block that is being read.
    open: Block,
    is_in_cell: bool,
    /// Where raised or lowered text begins in the open block.
    script: Option<usize>,
    /// Whether nothing has followed the last `<div>`.
    is_div_empty: bool,
}

impl Document {
    pub(super) fn from_markdown(markdown: &str) -> Self {
        // Markdown leaves a `<pre>` alone, empty lines and all, only if it begins a block.
        let markdown = markdown.replace("><pre", ">\n\n<pre");
        let parser = Parser::new_ext(&markdown, Options::ENABLE_TABLES | Options::ENABLE_MATH);
        let mut is_in_table = false;
        let events = parser.into_offset_iter().map(|(event, range)| {
            let source = &markdown[range];
            if matches!(event, Event::Start(Tag::Table(_)) | Event::End(TagEnd::Table)) {
                is_in_table = !is_in_table;
            }
            Event::Text(match event {
                Event::InlineMath(_) | Event::DisplayMath(_) => source.into(),
                // On a problem's page these marks are rather products, as in `N*M`, or data.
                Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => source[..1].into(),
                Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) if is_in_table => {
                    source[..2].into()
                }
                _ => return event,
            })
        });
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, events);
        Self::from_html(&html)
    }

    pub(super) fn from_html(html: &str) -> Self {
        let mut emitter = DefaultEmitter::default();
        // Or a `<` in a script would begin a tag.
        emitter.naively_switch_states(true);
        let mut tokens = Tokenizer::new_with_emitter(html, emitter).flatten().peekable();
        let mut document = Self::default();
        let has_tex = html.contains(TEX_CLASS);
        while let Some(token) = tokens.next() {
            match token {
                Token::StartTag(tag) if attribute(&tag, "type").starts_with("math/tex") => {
                    if let Some(Token::String(tex)) = tokens.peek() {
                        document.add(&format!("${}$", String::from_utf8_lossy(tex)));
                    }
                    skip_element(&tag, &mut tokens);
                }
                Token::StartTag(tag) if *tag.name == b"math" && !tag.self_closing => {
                    let formula = mathml::read(&mut tokens).filter(|_| !has_tex);
                    document.add(&formula.unwrap_or_default());
                }
                Token::StartTag(tag) if is_hidden(&tag) => skip_element(&tag, &mut tokens),
                Token::StartTag(tag) if *tag.name == b"pre" => {
                    document.close_block();
                    document.open.is_pre = true;
                    if let Some(Token::String(text)) = tokens.peek() {
                        document.open.lost_line_end = text.starts_with(b"\n");
                    }
                }
                Token::StartTag(tag) => document.start(&String::from_utf8_lossy(&tag.name)),
                Token::EndTag(tag) => document.end(&String::from_utf8_lossy(&tag.name)),
                Token::String(text) => document.add(&String::from_utf8_lossy(&text)),
                _ => {}
            }
        }
        // A sample in which the file ends may have been cut short.
        if !document.open.is_pre {
            document.close_block();
        }
        document
    }

    fn start(&mut self, name: &str) {
        self.is_div_empty = name == "div";
        match name {
            "sup" | "sub" => {
                self.add(if name == "sup" { "^" } else { "_" });
                self.script = Some(self.open.text.len());
            }
            // The headings of samples side by side.
            "th" if self.open.text.trim().starts_with("Sample ") => self.close_block(),
            "td" | "th" => {
                self.open.text.push('\t');
                self.is_in_cell = true;
            }
            "br" if self.open.is_pre || self.is_in_cell => self.add("\n"),
            _ if name == "br" || is_block(name) => self.end_line(),
            _ => {}
        }
    }

    fn end(&mut self, name: &str) {
        match name {
            "pre" => self.close_block(),
            "div" if self.open.is_pre && self.is_div_empty => self.add("\n"),
            // As in TeX, `2^{n-1}` differs from `2^n-1`.
            "sup" | "sub" => {
                let Some(at) = self.script.take() else { return };
                // A space at its end belongs to the text that follows.
                let end = self.open.text.trim_end().len();
                if !self.open.text[at..end].chars().all(char::is_alphanumeric) {
                    self.open.text.insert(end, '}');
                    self.open.text.insert(at, '{');
                }
            }
            "td" | "th" | "table" => self.is_in_cell = false,
            "title" | "h1" if self.title.is_none() => self.title = Some(self.open.text.clone()),
            _ => {}
        }
        if is_block(name) {
            self.end_line();
        }
    }

    fn add(&mut self, text: &str) {
        let is_space = |c| c == '\u{A0}' || !self.open.is_pre && "\n\t".contains(c);
        self.is_div_empty = false;
        self.open.text += &text.replace(is_space, " ");
    }

    fn end_line(&mut self) {
        if !self.open.is_pre {
            self.close_block();
        } else if !self.open.text.is_empty() && !self.open.text.ends_with('\n') {
            // Codeforces has a `<div>` for each line of a sample.
            self.add("\n");
        }
    }

    fn close_block(&mut self) {
        let mut block = std::mem::take(&mut self.open);
        self.script = None;
        if block.lost_line_end {
            block.text.remove(0);
        }
        if !block.is_pre {
            block.text = block.text.trim().into();
        }
        if block.is_pre || !block.text.is_empty() {
            self.blocks.push(block);
        }
    }
}

fn is_block(name: &str) -> bool {
    BLOCKS.split(' ').any(|block| block == name)
}

fn is_hidden(tag: &StartTag<()>) -> bool {
    let is_rendered = |class: &str| RENDERED.iter().any(|start| class.starts_with(start));
    let is_named = HIDDEN.iter().any(|name| name.as_bytes() == *tag.name);
    // MathJax 3 has the source inside the rendered formula.
    let is_only_rendered =
        *tag.name != b"mjx-container" && attribute(tag, "class").split(' ').any(is_rendered);
    !tag.self_closing && (is_named || is_only_rendered)
}

fn attribute<'a>(tag: &'a StartTag<()>, name: &str) -> &'a str {
    let value = tag.attributes.get(name.as_bytes());
    value.and_then(|value| str::from_utf8(value).ok()).unwrap_or_default()
}

/// Takes the tokens up to the end of the element that `start` begins.
fn skip_element(start: &StartTag<()>, tokens: &mut impl Iterator<Item = Token>) {
    let mut depth = 1;
    while depth > 0 {
        match tokens.next() {
            Some(Token::StartTag(tag)) if tag.name == start.name => depth += 1,
            Some(Token::EndTag(tag)) if tag.name == start.name => depth -= 1,
            Some(_) => {}
            None => return,
        }
    }
}
