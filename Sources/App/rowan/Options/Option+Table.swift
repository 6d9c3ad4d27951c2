import RowanExport
import RowanModel
import RowanPlans
import RowanSteps
import RowanTables

// The one table of options. The parser, the help, the man page and the shell's completion are all made from it.

extension Option {
    static let help = Option("help", "", "Show a summary of the options", letter: "h")
    static let version = Option("version", "", "Show the version")
    static let describe = Option(
        "describe", "FORM", "Print the options as man or as bash, for a package to install")

    static let delimiter = Option(
        "delimiter", "C", "One character, tab or space", completion: .words(["tab", "space"]))
    static let quote = Option("quote", "C", "One character, or none", completion: .words(["none"]))
    static let encoding = Option(
        "encoding", "NAME", "Any that 'iconv -l' lists",
        completion: .words([
            "UTF-8", "UTF-16LE", "UTF-16BE", "WINDOWS-1250", "WINDOWS-1251", "WINDOWS-1252",
            "CP932",
        ]))
    static let header = Option("header", "", "The first row names the columns")
    static let noHeader = Option("no-header", "", "The first row is a record")
    static let headerRows = Option(
        "header-rows", "N", "The number of rows that name the columns; their names are joined")
    static let skip = Option("skip", "LINES", "The number of lines above the table")
    static let skipFooter = Option("skip-footer", "LINES", "The number of lines below the table")
    static let keepTotals = Option("keep-totals", "", "Rows of totals are records like any other")
    static let table = Option(
        "table", "NAME",
        "A table of a database, schema.name on a server, a sheet, or an array of a JSON object")
    static let type = Option(
        "type", "COL=TYPE",
        "One of \(ColumnType.allCases.map(\.rawValue).joined(separator: ", ")); also date:dmy, date:mdy, date:ymd, decimal:point and decimal:comma"
    )

    static let files = Option(
        "files", "PATTERN",
        "Of a folder or an archive, only the files whose names match; may be repeated")
    static let leaveOut = Option(
        "leave-out", "PATTERN", "Not the files whose names match; may be repeated")
    static let same = Option(
        "same", "NAME=OTHER", "OTHER is another name for the column NAME; may be repeated")

    static let search = Option("search", "TEXT", "Rows with TEXT in any cell, in any letter case")
    static let `where` = Option(
        "where", "'COL OP VALUE'",
        "OP is = != < <= > >= contains lacks starts ends or matches; a date may be today or today-N. May be repeated"
    )
    static let or = Option("or", "'COL OP VALUE'", "An alternative to the condition before it")
    static let sort = Option("sort", "COL[:desc]", "May be repeated; the first counts most")
    static let group = Option(
        "group", "COL",
        "Keep like values together; a date takes :day, :week, :month, :quarter or :year")
    static let columns = Option("columns", "A,B", "Only these columns")
    static let offset = Option("offset", "N", "Skip the first N rows")
    static let limit = Option("limit", "N", "Stop after N rows")

    static let view = Option(
        "view", "VIEW", "Start as a table, list, sections or gallery",
        completion: .words(ViewMode.allCases.map(\.rawValue)))
    static let row = Option("row", "N", "Start at row N, counting from 1")
    static let readOnly = Option("read-only", "", "Allow no edits")
    static let screenshot = Option(
        "screenshot", "OUT.png", "Write a picture of the window and exit", completion: .files)

    static let count = Option(
        "count", "", "For export and run, print the number of matches; with --group, each value's")
    static let to = Option(
        "to", "FORMAT",
        "One of \(ExportStyle.all.map(\.identifier).joined(separator: ", ")). Without it, the name of OUT decides, or else it is csv",
        completion: .words(ExportStyle.all.map(\.identifier)))
    static let protectFormulas = Option(
        "protect-formulas", "",
        "Put ' before cells that a spreadsheet would compute. Without it, they are counted")
    static let output = Option(
        "output", "OUT",
        "Write to a file. edit and merge save under that name, and - is standard output",
        letter: "o", completion: .files)
    static let force = Option(
        "force", "",
        "Write even if that cuts off a program that is writing to the file, splits hard links, loses the file's owner, changes other rows, or has a database alter a value"
    )

    static let noRecalculate = Option(
        "no-recalculate", "",
        "Leave the results that edits to a workbook make stale to a spreadsheet")
    static let on = Option(
        "on", "COL=KEY",
        "After --lookup or --join, this table's key and the other's; may be repeated")
    static let keep = Option(
        "keep", "ROWS",
        "After --join: matched, ours, all, or unmatched for only our rows that have no match. Without it, ours",
        completion: .words(JoinTables.Kind.allCases.map(\.rawValue)))
    static let match = Option(
        "match", "HOW",
        "After --lookup, --join or --dedupe: exact; loose, which ignores case, accents, punctuation and spacing; or similar, which also takes small misspellings",
        completion: .words(Matching.Mode.allCases.map(\.rawValue)))
    static let only = Option(
        "only", "'COL OP VALUE'", "Limit the step before it to some rows; may be repeated")
    static let find = Option(
        "find", "TEXT", "After --replace, the text to find, in this letter case")
    static let with = Option("with", "TEXT", "After --replace, what takes its place")
    static let into = Option(
        "into", "NAME,VALUE", "After --unpivot, what the two new columns are called")
    static let record = Option(
        "record", "OUT.rowan", "Also write the steps as a recipe", completion: .files)
    static let allow = Option(
        "allow", "PLACE",
        "Let the recipe read this file or folder outside its own, or contact this server; may be repeated",
        completion: .files)
    static let pivotNumber = Option(
        "pivot", "N", "Print the recipe's Nth pivot in place of its table")
    static let queryNumber = Option("query", "N", "Print the result of its Nth query")
    static let take = Option("take", "COLS", "After --lookup, the other table's columns to add")

    static let by = Option(
        "by", "KEY",
        "A column; a date takes a period as for --group, and a number :N for bands of that width. May be repeated"
    )
    static let show = Option(
        "show", "HOW",
        "Give the total before it as a share of the grand total, a change from the row above, or a running total",
        completion: .words(Total.Show.allCases.map(\.rawValue)))
    static let top = Option(
        "top", "N",
        "The N largest by the first total; with several keys, within each value of the others")
    static let schema = Option(
        "schema", "OUT.json", "Also write a Table Schema that the file passes", completion: .files)
    static let across = Option(
        "across", "KEY", "A column of each total for each value of this key")
    static let total = Option(
        "total", "FUNC[:COL]",
        "One of \(Total.Function.allCases.map(\.rawValue).joined(separator: ", ")). May be repeated",
        completion: .words(Total.Function.allCases.map(\.rawValue)))
    static let chart = Option(
        "chart", "OUT", "Also draw the totals, in a .png or .svg file", completion: .files)

    static let report = Option(
        "report", "OUT",
        "For export too: also write the title, the chart and the table with its totals, as a .pdf or .xlsx file",
        completion: .files)
    static let title = Option("title", "T", "The title of the report or the chart")
    static let key = Option(
        "key", "COLS", "The columns that tell rows apart. They are guessed; '' matches whole rows")
    static let ignore = Option("ignore", "COLS", "Columns whose cells diff does not compare")
    static let form = Option(
        "to", "FORM", "For diff: text, csv or json", completion: .words(["text", "csv", "json"]))
    static let window = Option(
        "window", "", "Show the comparison, or settle the conflicts, in a window")

    /// What may follow a step that reads another table.
    static let otherReading: [Option] = OptionGroup.read.options.map(\.forOtherFile)
    /// What may follow a step, to say more about it.
    static let details: [Option] =
        [.only, .or, .find, .with, .into, .on, .take, .keep, .match] + otherReading
    static let all: [Option] = Array(Set(OptionGroup.all.flatMap(\.options) + details))
}

extension OptionGroup {
    static let read = OptionGroup(
        title: "READ", summary: "overrides what Rowan detects",
        options: [
            .delimiter, .quote, .encoding, .header, .noHeader, .headerRows, .skip, .skipFooter,
            .keepTotals, .table, .type, .files, .leaveOut, .same,
        ])
    static let query = OptionGroup(
        title: "QUERY", summary: "chooses and orders the rows",
        options: [.search, .where, .or, .sort, .group, .columns, .offset, .limit])
    static let window = OptionGroup(
        title: "WINDOW", summary: "says how the window starts",
        options: [.view, .row, .readOnly, .screenshot])
    static let output = OptionGroup(
        title: "OUTPUT", summary: "says how and where a table is written",
        options: [.to, .protectFormulas, .output, .force, .count])
    static let edit = OptionGroup(
        title: "EDIT",
        summary:
            "is one of these, and rows count from 1. After --append, --lookup or --join, each READ option has a twin for the other file, such as --other-table or --other-delimiter",
        options: Option.steps + [
            .only, .or, .find, .with, .into, .on, .take, .keep, .match, .record, .noRecalculate,
        ])
    static let run = OptionGroup(
        title: "RUN",
        summary:
            "says what a recipe may read, and what is printed. --chart draws its chart, --report makes its report, and --record writes it anew",
        options: [.allow, .pivotNumber, .queryNumber])
    static let pivot = OptionGroup(
        title: "PIVOT",
        summary: "says what is totalled. --search, --where and --or choose the rows",
        options: [.by, .across, .total, .show, .top, .chart, .report, .title])
    static let profile = OptionGroup(
        title: "PROFILE", summary: "says what else is written", options: [.schema])
    static let compare = OptionGroup(
        title: "COMPARE", summary: "says how tables are compared",
        options: [.key, .ignore, .form, .window])
    static let general = OptionGroup(
        title: "OTHER", summary: "options stand alone", options: [.help, .version, .describe])

    static let all: [OptionGroup] = [
        read, query, window, output, edit, run, pivot, profile, compare, general,
    ]
}
