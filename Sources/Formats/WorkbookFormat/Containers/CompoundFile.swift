import RowanFiles
import RowanSupport
import Translation

/// The container of Microsoft's older files, and of encrypted workbooks: streams in chains of sectors.
struct CompoundFile {
    private struct Entry {
        let name: String
        let firstSector: Int
        let size: Int
        /// The entries to either side of it in its folder's tree, and the top of its own.
        let links: (left: Int, right: Int, child: Int)
    }

    static let signature: [UInt8] = [0xD0, 0xCF, 0x11, 0xE0, 0xA1, 0xB1, 0x1A, 0xE1]
    private static let sizeLimit = 1 << 30
    private static let miniSectorSize = 64
    private static let miniStreamLimit = 4096

    private let source: any ByteSource
    private let header: [UInt8]
    private let sectorSize: Int
    private let fileSize: Int
    private var table: [UInt8] = []
    private var entries: [Entry] = []

    init(_ source: any ByteSource) throws {
        self.source = source
        header = try source.bytes(in: 0..<512)
        fileSize = try source.size(upTo: Self.sizeLimit)
        sectorSize = header.number(at: 30, size: 2) == 12 ? 4096 : 512
        guard fileSize < Self.sizeLimit else {
            throw DataError.refused(tr("Rowan reads this kind of workbook up to 1 GB"))
        }
        let count = header.number(at: 44, size: 4)
        guard header.count == 512, count <= fileSize / sectorSize else { throw Self.damage }
        var list = Array(header[76...])
        var next = header.number(at: 68, size: 4)
        while list.count / 4 < count {
            let more = try sector(next)
            list += more.dropLast(4)
            next = more.number(at: sectorSize - 4, size: 4)
        }
        for index in 0..<count { table += try sector(list.number(at: 4 * index, size: 4)) }
        let directory = try chain(from: header.number(at: 48, size: 4), in: table, reading: sector)
        entries = stride(from: 0, to: directory.count, by: 128).map { start in
            let field = { directory.number(at: start + $0, size: 4) }
            let units = (0..<31).map { UInt16(directory.number(at: start + 2 * $0, size: 2)) }
                .prefix { $0 != 0 }
            return Entry(
                name: String(decoding: units, as: UTF16.self).lowercased(), firstSector: field(116),
                size: field(120), links: (field(68), field(72), field(76)))
        }
    }

    func contains(_ name: String) -> Bool { entry(named: name) != nil }

    func stream(named name: String) throws -> [UInt8]? {
        guard let entry = entry(named: name) else { return nil }
        var bytes: [UInt8]
        if entry.size >= Self.miniStreamLimit {
            bytes = try chain(from: entry.firstSector, in: table, reading: sector)
        } else {
            let store = try chain(from: entries[0].firstSector, in: table, reading: sector)
            let miniTable = try chain(
                from: header.number(at: 60, size: 4), in: table, reading: sector)
            bytes = try chain(from: entry.firstSector, in: miniTable) {
                Array(store.dropFirst($0 * Self.miniSectorSize).prefix(Self.miniSectorSize))
            }
        }
        guard bytes.count >= entry.size else { throw Self.damage }
        bytes.removeLast(bytes.count - entry.size)
        return bytes
    }

    private static var damage: DataError { .damaged(tr("The workbook is cut short or damaged")) }

    /// Only in the top folder, since a document may have a workbook embedded in it.
    private func entry(named name: String) -> Entry? {
        var (waiting, seen) = (entries.first.map { [$0.links.child] } ?? [], Set<Int>())
        while let index = waiting.popLast() {
            guard index < entries.count, seen.insert(index).inserted else { continue }
            if entries[index].name == name.lowercased() { return entries[index] }
            waiting += [entries[index].links.left, entries[index].links.right]
        }
        return nil
    }

    private func sector(_ number: Int) throws -> [UInt8] {
        let bytes = try source.bytes(in: (number + 1) * sectorSize..<(number + 2) * sectorSize)
        guard !bytes.isEmpty else { throw Self.damage }
        return bytes
    }

    private func chain(from first: Int, in table: [UInt8], reading read: (Int) throws -> [UInt8])
        throws -> [UInt8]
    {
        var bytes = [UInt8]()
        var next = first
        while next < 0xFFFF_FFFA {
            let more = try read(next)
            // A chain that is longer than the file goes round in a circle.
            guard 4 * next < table.count, !more.isEmpty, bytes.count < fileSize else {
                throw Self.damage
            }
            bytes += more
            next = table.number(at: 4 * next, size: 4)
        }
        return bytes
    }
}

extension RandomAccessCollection<UInt8> where Index == Int {
    /// A little-endian number of up to four bytes, so many from the start. Bytes past the end count as zero.
    func number(at offset: Int, size: Int) -> Int {
        dropFirst(offset).prefix(size).reversed().reduce(0) { $0 << 8 | Int($1) }
    }
}
