import RowanExecution
import RowanSQL

let helpText: String = """
    Rowan shows the records in a file of any size.

    Usage:
      rowan [FILE...] [READ] [QUERY] [--view VIEW] [--row N] [--read-only]
            [--screenshot OUT.png]
      rowan info FILE [READ]
      rowan export FILE [READ] [QUERY] [--count] [--to FORMAT] [--protect-formulas] [-o OUT]
      rowan edit FILE [READ] EDIT... [--to FORMAT] [-o OUT] [--force]
      rowan pivot FILE [READ] [--search TEXT] [--where COND]... [--by KEY]... [--across KEY]
            --total FUNC[:COL]... [--chart OUT] [--to FORMAT] [--protect-formulas] [-o OUT]
      rowan sql QUERY [NAME=]FILE... [READ] [--to FORMAT] [--protect-formulas] [-o OUT]
      rowan diff OLD NEW [READ] [--key COLS] [--ignore COLS] [--to text|csv|json] [--window]
      rowan merge BASE OURS THEIRS [READ] [--key COLS] [--to FORMAT] [-o OUT] [--force]
            [--window]

    FILE is delimited text, JSON, JSON Lines, SQLite, a workbook, Parquet, gzipped text, a folder
    of photos, - for standard input, postgresql://user@host/database or
    trino://user@host:port/catalog/schema. READ overrides what Rowan detects:
      --delimiter C         One character, or tab
      --quote C             One character, or none
      --encoding NAME       Any that 'iconv -l' lists
      --header, --no-header Whether the first row names the columns
      --header-rows N       The number of rows that name the columns; their names are joined
      --skip LINES          The number of lines above the table
      --skip-footer LINES   The number of lines below the table
      --keep-totals         Rows of totals are records like any other
      --table NAME          A table of a database, schema.name on a server, a sheet, or an
                            array of a JSON object
      --type COL=TYPE       text, integer, decimal, toggle, date, time, datetime, duration, rating,
                            link, image, colour or nested; also date:dmy, date:mdy, date:ymd,
                            decimal:point and decimal:comma

    QUERY chooses and orders the rows. COL is a name, or #N counting from 1:
      --search TEXT         Rows with TEXT in any cell, in any letter case
      --where 'COL OP VALUE'
                            OP is = != < <= > >= contains or matches; may be repeated
      --sort COL[:desc]     May be repeated; the first counts most
      --group COL           Keep like values together; a date takes :day, :month or :year
      --columns A,B         Only these columns
      --offset N            Skip the first N rows
      --limit N             Stop after N rows

    The window:
      --view VIEW           Start as a table, list, sections or gallery
      --row N               Start at row N, counting from 1
      --read-only           Allow no edits
      --screenshot OUT.png  Write a picture of the window and exit

    info prints the file's format, rows, columns and warnings as JSON.

    export prints the header and the rows:
      --to FORMAT           csv, tsv, json, jsonl, markdown, xlsx or parquet. Without it, the
                            name of OUT decides, or else it is csv
      --count               Print the number of matches; with --group, each value's
      --protect-formulas    Put ' before cells that a spreadsheet would compute
      -o, --output OUT      Write to a file
      --force               Replace that file even if another program is writing to it

    edit makes its edits in order, and saves all of them or none. Rows count from 1:
      --set ROW:COL=VALUE   Put VALUE in a cell, exactly as given
      --insert ROW          Add an empty row, which ends up at ROW
      --delete ROW          Delete a row
      --move ROW:TO         Move a row, which ends up at TO
      --trim COL            Take the spaces from both ends of each cell
      --case COL=CASE       upper, lower or title
      --fill-down COL       Give each empty cell the value above it
      --rewrite COL         Write dates as ISO and numbers plainly
      --split COL=SEP       Add the columns COL 1, COL 2, ... after it
      --dedupe COLS         Of rows that are the same in these columns, keep the first
      --compute NAME=EXPRESSION
                            Add a column with the values of one SQL expression
      --append OTHER        Add another file's rows, by the names of the columns
      --lookup OTHER --on COL=KEY --take COLS
                            Add columns from the row of OTHER whose KEY is this row's COL
      --other-table NAME    After one of those two, the table of OTHER to use
      --other-encoding NAME After one of those two, the encoding of OTHER
      -o, --output OUT      Save under another name, in the format that it stands for or that
                            --to names; - is standard output
      --force               Save even if that cuts off a program that is writing to the file,
                            splits hard links, loses the file's owner, changes other rows,
                            or has a database alter a value

    pivot prints a row of totals for each combination of its keys. It writes as export does:
      --by KEY              A column; a date takes :day, :month or :year. May be repeated
      --across KEY          A column of the one total for each value of this key
      --total FUNC[:COL]    count, sum, mean, median, min, max or distinct. May be repeated
      --chart OUT           Also draw the totals, in a .png or .svg file

    sql runs one DuckDB query that only reads, and writes as export does. A table is called NAME, or
    by its file's name without the extension. A file's own tables and sheets go by their names too.
    Given only a server, it sends the query there.

    diff prints what was added, removed and changed. merge writes OURS with the changes from BASE to
    THEIRS, and git's markers around records that conflict. Both exit with 1 if they find any, and 2
    for trouble:
      --key COLS            The columns that tell rows apart. They are guessed; '' matches whole rows
      --ignore COLS         Columns whose cells are not compared
      --window              Show the comparison, or settle the conflicts, in a window

      -h, --help            Show this text
      --version             Show the version

    Only the window needs a display. The exit status is 1 for a failure and 2 for wrong usage.
    """
