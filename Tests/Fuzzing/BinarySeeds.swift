/// A small .xls file, with one record of each kind that holds a value.
enum BinarySeeds {
    static var stream: [UInt8] {
        func settings(sheetAt offset: Int) -> [UInt8] {
            [
                record(0x809, words(0x600, 5)), record(0x42, words(1200)), record(0x22, words(0)),
                record(0x41E, words(164, 5), [0], Array("00000".utf8)),
                record(0xE0, words(0, 164)), record(0xE0, words(0, 14)),
                record(0x85, longs(offset), [0, 0, 1, 0, 0x53]),
                record(0xFC, longs(2, 2), words(1), [0, 0x61], words(2), [0, 0x62]),
                record(0x3C, [1, 0x63, 0]), record(0x0A),
            ].flatMap { $0 }
        }
        let cells = [
            record(0x809, words(0x600, 16)), record(0xFD, words(0, 0, 0), longs(0)),
            record(0x204, words(0, 1, 0, 1), [0, 0x64]),
            record(0x203, words(1, 0, 1), longs(0, 0x40E6_2500)),
            record(0x27E, words(1, 1, 0), longs(402)),
            record(0xBD, words(2, 0, 0), longs(6), words(0), longs(403), words(1)),
            record(0x205, words(3, 0, 0), [7, 1]),
            record(0x06, words(3, 1, 0), longs(0, 0xFFFF_0000), words(0), longs(0)),
            record(0x207, words(1), [0, 0x65]), record(0xE5, words(1, 3, 4, 0, 0)), record(0x0A),
        ]
        return settings(sheetAt: settings(sheetAt: 0).count) + cells.joined()
    }

    /// A valid compound file. Its sectors are the table, the directory, the small sectors' table and the stream.
    static func compoundFile(holding given: [UInt8]) -> [UInt8] {
        let stream = Array(given.prefix(4095))
        let end = 0xFFFF_FFFE
        let none = 0xFFFF_FFFF
        func padded(_ bytes: [UInt8], to size: Int) -> [UInt8] {
            bytes + repeatElement(0, count: (size - bytes.count % size) % size)
        }
        func chain(from first: Int, sectorSize: Int) -> [UInt8] {
            (0..<max(stream.count - 1, 0) / sectorSize).flatMap { longs(first + $0 + 1) }
                + longs(end)
        }
        func entry(_ name: String, child: Int, first: Int) -> [UInt8] {
            padded(name.utf8.flatMap { [$0, 0] }, to: 68) + padded(longs(none, none, child), to: 48)
                + longs(first, stream.count, 0)
        }
        let header = [
            padded([0xD0, 0xCF, 0x11, 0xE0, 0xA1, 0xB1, 0x1A, 0xE1], to: 24),
            words(0x3E, 3, 0xFFFE, 9, 6, 0), longs(0, 0, 1, 1, 0, 4096, 2, 1, end, 0, 0),
        ]
        return [
            Array(header.joined()), longs(0xFFFF_FFFD, end, end) + chain(from: 3, sectorSize: 512),
            entry("Root Entry", child: 1, first: 3) + entry("Workbook", child: none, first: 0),
            chain(from: 0, sectorSize: 64), stream,
        ].flatMap { padded($0, to: 512) }
    }

    private static func record(_ kind: Int, _ fields: [UInt8]...) -> [UInt8] {
        words(kind, fields.joined().count) + fields.joined()
    }

    private static func words(_ numbers: Int...) -> [UInt8] {
        numbers.flatMap { withUnsafeBytes(of: UInt16($0).littleEndian, Array.init) }
    }

    private static func longs(_ numbers: Int...) -> [UInt8] {
        numbers.flatMap { withUnsafeBytes(of: UInt32($0).littleEndian, Array.init) }
    }
}
