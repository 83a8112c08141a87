# Turn the text of "xpsc --help" or "xpsc COMMAND --help" into a manual page, so that the two cannot
# disagree. Variables: name, summary, version.

function escape(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    return text ~ /^[.']/ ? "\\&" text : text
}

function section(title) {
    if (verbatim)
        print ".fi"
    verbatim = 0
    current = title
    print ".SH " title
}

BEGIN {
    printf ".TH %s 1 \"\" \"xpsc %s\" \"User Commands\"\n", toupper(name), version
    section("NAME")
    print escape(name) " \\- " escape(summary)
}

NR == 1 {
    section("SYNOPSIS")
    sub(/^usage: /, "")
    print escape($0)
    next
}

/^$/ {
    if (current == "SYNOPSIS" || current == "COMMANDS")
        section(current == "SYNOPSIS" ? "DESCRIPTION" : "NOTES")
    else
        paragraph = 1
    next
}

/^(Commands|Options|Common options|Examples):$/ {
    section(toupper(substr($0, 1, length($0) - 1)))
    paragraph = 0
    if (current == "EXAMPLES") {
        print ".nf"
        verbatim = 1
    }
    next
}

current == "COMMANDS" {
    print ".TP\n.BR xpsc\\-" $1 " (1)"
    sub(/^ *[^ ]+ +/, "")
    print escape($0)
    next
}

current ~ /OPTIONS/ && /^ +-/ {
    sub(/^ +/, "")
    gap = index($0, "  ")
    print ".TP\n\\fB" escape(gap ? substr($0, 1, gap - 1) : $0) "\\fR"
    if (!gap)
        next
    $0 = substr($0, gap)
}

{
    if (paragraph)
        print ".PP"
    paragraph = 0
    sub(/^ +/, "")
    print escape($0)
}

END {
    section("SEE ALSO")
    print name == "xpsc" ? "The manual in the docs folder of the source." : ".BR xpsc (1)"
}
