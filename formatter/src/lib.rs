//! Paragraphs, line breaking and German inflection.
