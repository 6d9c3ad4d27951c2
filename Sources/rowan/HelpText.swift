let helpText: String = """
    Rowan shows the records in a file of any size.

    Usage:
      rowan [FILE...] [--view table|list|sections] [--group COL] [--row N] [--screenshot OUT.png]
      rowan info FILE
      rowan export FILE [--to csv] [--columns A,B] [--offset N] [--limit N]

    The window:
      --view VIEW           Start as a table, a list or sections
      --group COL           Make the sections from this column
      --row N               Start at row N, counting from 1
      --screenshot OUT.png  Write a picture of the window and exit

    info prints the file's format, rows, columns and warnings as JSON.

    export prints the header and the rows:
      --to csv              UTF-8 text as in RFC 4180, the default
      --columns A,B         Only these columns, by name or as #N counting from 1
      --offset N            Skip the first N rows
      --limit N             Stop after N rows

      -h, --help            Show this text
      --version             Show the version

    info and export need no display. The exit status is 1 for a failure and 2 for wrong usage.
    """
