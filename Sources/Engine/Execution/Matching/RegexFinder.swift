import CPCRE2
import RowanPlans
import RowanSupport
import RowanTables
import Translation

/// Looks for a regular expression, with PCRE2.
final class RegexFinder: Finder {
    /// Steps for one cell. They take a few hundredths of a second.
    private static let stepLimit: UInt32 = 10_000_000
    private static let lowStepLimit: UInt32 = 20_000
    /// A search that has had `patience`, and still takes this long for a byte, will not end in useful time.
    private static let slowestByte = Duration.microseconds(5)
    private static let patience = Duration.seconds(3)
    private static let runaway = DataError.refused(
        tr("The regular expression takes too long, and was stopped. Avoid repeats inside repeats"))

    private let code: OpaquePointer
    private let match: OpaquePointer?
    private let context: OpaquePointer?
    private let stack: OpaquePointer?
    private let isCompiledToMachineCode: Bool
    /// Stands for a cell with no bytes, since PCRE2 takes no null pointer.
    private let nothing: StaticString = ""
    private var spent = (time: Duration.zero, bytes: 0)

    init(_ pattern: TextPattern, hasLowStepLimit: Bool) throws {
        var error = Int32(0)
        var offset = 0
        let options =
            PCRE2_UTF | PCRE2_UCP | PCRE2_MATCH_INVALID_UTF | PCRE2_NEVER_BACKSLASH_C
            | (pattern.matchesCase ? 0 : PCRE2_CASELESS)
        guard
            let code = pcre2_compile_8(
                Array(pattern.text.utf8) + [0], pattern.text.utf8.count, options, &error, &offset,
                nil)
        else {
            throw DataError.refused(
                tr("The regular expression is not valid: %s", Self.message(for: error)))
        }
        self.code = code
        context = pcre2_match_context_create_8(nil)
        stack = pcre2_jit_stack_create_8(32 << 10, 32 << 20, nil)
        // Where this fails, PCRE2 interprets the pattern.
        pcre2_jit_compile_8(code, PCRE2_JIT_COMPLETE)
        var size = 0
        pcre2_pattern_info_8(code, UInt32(PCRE2_INFO_JITSIZE), &size)
        isCompiledToMachineCode = size > 0
        match = pcre2_match_data_create_from_pattern_8(code, nil)
        pcre2_jit_stack_assign_8(context, nil, UnsafeMutableRawPointer(stack))
        pcre2_set_match_limit_8(context, hasLowStepLimit ? Self.lowStepLimit : Self.stepLimit)
    }

    deinit {
        pcre2_match_data_free_8(match)
        pcre2_match_context_free_8(context)
        pcre2_jit_stack_free_8(stack)
        pcre2_code_free_8(code)
    }

    func narrow(_ rows: inout [Int], in cells: BatchCells, column: Int?) throws {
        var last = SuspendingClock.now
        var count = 0
        spent.bytes += cells.text.count
        defer { spent.time += last.duration(to: .now) }
        try rows.removeAll { row in
            count += 1
            if count.isMultiple(of: 32) {
                let now = SuspendingClock.now
                spent.time += last.duration(to: now)
                last = now
                guard spent.time < max(Self.patience, Self.slowestByte * spent.bytes) else {
                    throw Self.runaway
                }
            }
            guard let column else {
                return try !cells.cells(inRow: row).contains {
                    try cells.kind(ofCell: $0) != .blob && matches(cells[$0])
                }
            }
            return try cells.kind(row: row, column: column) == .blob || !matches(cells[row, column])
        }
    }

    func ranges(in cell: UnsafeBufferPointer<UInt8>) throws -> [Range<Int>] {
        var found = [Range<Int>]()
        var start = 0
        while start <= cell.count, try matches(cell, from: start),
            let ends = pcre2_get_ovector_pointer_8(match)
        {
            found.append(min(ends[0], ends[1])..<ends[1])
            start = max(ends[0] + 1, ends[1], start + 1)
        }
        return found
    }

    /// In the replacement, `$1` and `${name}` stand for groups, and `$$` for a dollar sign.
    func matchingCells(of rows: [Int], in cells: BatchCells, column: Int?) throws -> [(
        row: Int, column: Int
    )] {
        var rows = rows
        try narrow(&rows, in: cells, column: column)
        if let column { return rows.map { ($0, column) } }
        var found: [(row: Int, column: Int)] = []
        for row in rows {
            for place in 0..<cells.cells(inRow: row).count
            where try cells.kind(row: row, column: place) != .blob && matches(cells[row, place]) {
                found.append((row, place))
            }
        }
        return found
    }

    func replace(
        in cell: UnsafeBufferPointer<UInt8>, with replacement: [UInt8],
        appendingTo result: inout [UInt8]
    ) throws {
        let options =
            PCRE2_SUBSTITUTE_GLOBAL | PCRE2_SUBSTITUTE_OVERFLOW_LENGTH
            | PCRE2_SUBSTITUTE_UNSET_EMPTY
        var length = cell.count + replacement.count + 64
        while true {
            let room = length
            let status = withUnsafeTemporaryAllocation(of: UInt8.self, capacity: room) { buffer in
                let status = replacement.withUnsafeBufferPointer {
                    pcre2_substitute_8(
                        code, cell.baseAddress ?? nothing.utf8Start, cell.count, 0, options, match,
                        context,
                        $0.baseAddress ?? nothing.utf8Start, $0.count, buffer.baseAddress, &length)
                }
                if status >= 0 {
                    result.append(contentsOf: UnsafeBufferPointer(rebasing: buffer[..<length]))
                }
                return status
            }
            if status >= 0 { return }
            guard status == PCRE2_ERROR_NOMEMORY, length > room else { throw Self.failure(status) }
        }
    }

    private func matches(_ cell: UnsafeBufferPointer<UInt8>, from start: Int = 0) throws -> Bool {
        let text = cell.baseAddress ?? nothing.utf8Start
        let status =
            isCompiledToMachineCode
            ? pcre2_jit_match_8(code, text, cell.count, start, 0, match, context)
            : pcre2_match_8(code, text, cell.count, start, 0, match, context)
        guard status >= PCRE2_ERROR_NOMATCH else { throw Self.failure(status) }
        return status >= 0
    }

    private static func failure(_ status: Int32) -> DataError {
        switch status {
        case PCRE2_ERROR_MATCHLIMIT, PCRE2_ERROR_JIT_STACKLIMIT, PCRE2_ERROR_DEPTHLIMIT,
            PCRE2_ERROR_HEAPLIMIT:
            runaway
        default:
            .refused(
                tr(
                    "The regular expression or its replacement cannot be used: %s",
                    message(for: status)))
        }
    }

    private static func message(for status: Int32) -> String {
        var bytes = [UInt8](repeating: 0, count: 256)
        let length = pcre2_get_error_message_8(status, &bytes, bytes.count)
        return String(decoding: bytes.prefix(max(Int(length), 0)), as: UTF8.self)
    }
}
