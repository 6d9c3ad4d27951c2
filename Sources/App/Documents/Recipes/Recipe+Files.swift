import Foundation
import RowanExecution
import RowanFiles
import RowanFormatKit
import RowanSteps
import RowanSupport
import RowanTables
import Translation

extension Recipe {
    private static let currentVersion = 1
    private static let largestFile = 256 << 20

    private struct Header: Codable {
        let recipe: Int
    }

    private struct Place: Codable {
        /// From the recipe's folder, if it is in that. A server's address has no password.
        let path: String
        /// The same in percent-encoding, for a path that is not UTF-8.
        let bytes: String?
        let read: ReadOptions?
    }

    private struct Stored: Codable {
        struct Source: Codable {
            let file: Place
            /// Each is `NAME=TYPE`, as `--type` takes it.
            let columns: [String]?
        }

        struct Step: Codable {
            let step: String
            let says: String?
            let with: JSONTree?
            let scope: JSONTree?
            let needs: [String: String]?
            let tables: [Place]?
            let count: StepCount?
            let off: Bool?
        }

        struct Query: Codable {
            let sql: String
            let table: String
            let tables: [String: Place]?
            let view: RecipeView?
        }

        let recipe: Int
        let source: Source
        let steps: [Step]
        let view: RecipeView?
        let queries: [Query]?
    }

    /// It reads nothing but the recipe.
    package init(readFrom file: FileLocation, formats: [Format] = .builtIn) throws {
        let contents = try OpenFile(reading: file).contents()
        guard contents.knownSize ?? 0 <= Self.largestFile else {
            throw DataError.refused(tr("A recipe has at most %s MB", Self.largestFile >> 20))
        }
        let data = Data(try contents.bytes(in: 0..<Self.largestFile))
        let stored: Stored
        do {
            guard
                (1...Self.currentVersion).contains(
                    try JSONDecoder.decode(Header.self, from: data, userInfo: [:]).recipe)
            else {
                throw DataError.refused(tr("This recipe is from a later version of Rowan"))
            }
            stored = try JSONDecoder.decode(Stored.self, from: data, userInfo: [:])
        } catch DataError.damaged(let reason) {
            throw DataError.damaged(tr("This is no recipe that Rowan can read. %s", reason))
        }
        func location(of place: Place) -> FileLocation {
            let path =
                (place.bytes.map(FileLocation.init(percentEncoded:)) ?? FileLocation(place.path))
                .hidingSecrets
            return path.address != nil || place.path.hasPrefix("/")
                || file.folder.description == "." && place.path != "-"
                ? path : file.folder.appending(name: path)
        }
        func table(at place: Place) -> TableRef {
            var table = TableRef(
                location(of: place), options: place.read ?? ReadOptions(), formats: formats)
            table.title = ([location(of: place).name] + [place.read?.table].compactMap { $0 })
                .joined(separator: ": ")
            return table
        }
        source = location(of: stored.source.file)
        reading = stored.source.file.read ?? ReadOptions()
        columns = (stored.source.columns ?? []).compactMap { text in
            text.lastIndex(of: "=").flatMap {
                Column(named: String(text[..<$0]), typeText: String(text[$0...].dropFirst()))
            }
        }
        steps = stored.steps.map { stored in
            var step = StoredStep(step: stored.step)
            step.says = stored.says
            step.with = stored.with
            step.scope = stored.scope
            step.needs = stored.needs ?? [:]
            step.tables = (stored.tables ?? []).map(table)
            step.count = stored.count
            step.isOff = stored.off == true
            return step
        }
        view = stored.view
        queries = (stored.queries ?? []).map {
            SQL(
                $0.sql, table: $0.table,
                others: ($0.tables ?? [:]).sorted { $0.key < $1.key }.map {
                    ($0.key, table(at: $0.value))
                }, view: $0.view)
        }
    }

    /// Its text, for a file in the given place.
    package func encoded(for file: FileLocation) throws -> [UInt8] {
        func place(_ location: FileLocation, read options: ReadOptions) -> Place {
            let whole =
                location.address != nil || location.isStandardInput
                ? location : location.resolved ?? location
            let isText = FileLocation(whole.description) == whole
            let path =
                isText
                ? location.path(from: file.folder).map {
                    $0.isEmpty ? "." : FileLocation($0).address == nil ? $0 : "./" + $0
                } : nil
            return Place(
                path: path ?? whole.description, bytes: isText ? nil : whole.percentEncoded,
                read: options == ReadOptions() ? nil : options)
        }
        func place(of table: TableRef) throws -> Place {
            // Saving a recipe must not read a table that the user has yet to allow.
            if let file = table.file, !table.isOpen {
                return place(file.location, read: file.options)
            }
            let source = try table.open().source
            guard source.stamp != nil else {
                throw DataError.refused(
                    tr(
                        "“%s” has no file to be found in again. Export it, and use that file",
                        table.title.excerpt))
            }
            var options = source.portableOptions
            options.usualSpellings = source.status.columns.spellings
            return place(source.location, read: options)
        }
        let stored = Stored(
            recipe: Self.currentVersion,
            source: .init(
                file: place(source, read: reading),
                columns: columns.map { "\($0.name)=\($0.typeText)" }),
            steps: try steps.map { step in
                .init(
                    step: step.step, says: step.says,
                    with: step.with == .object([:]) ? nil : step.with, scope: step.scope,
                    needs: step.needs.nonEmpty,
                    tables: try step.tables.map(place).nonEmpty, count: step.count,
                    off: step.isOff ? true : nil)
            }, view: view,
            queries: try queries.map { query in
                .init(
                    sql: query.text, table: query.table,
                    tables: try Dictionary(query.others.map { ($0.name, try place(of: $0.ref)) }) {
                        first, _ in first
                    }.nonEmpty, view: query.view)
            }.nonEmpty)
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes]
        return Array(try encoder.encode(stored)) + [.lineFeed]
    }

    /// The servers that it would contact, and the files outside its own folder that it would read, other than those that are `allowed`.
    /// With `includesSource` false, it is run on another source than its own.
    package func placesToAskAbout(
        for file: FileLocation, includesSource: Bool, allowed: [FileLocation]
    ) -> [FileLocation] {
        let folders = [file.folder] + allowed
        func isAllowed(_ place: FileLocation) -> Bool {
            allowed.contains { $0.isSameFile(as: place) }
                || folders.contains { $0.isFolder && place.path(from: $0) != nil }
        }
        let named = (includesSource ? [(source, reading)] : []) + otherTables.compactMap(\.file)
        var places: [FileLocation] = []
        for (place, options) in named {
            // A path that leads nowhere is refused when it is opened.
            guard
                isAllowed(place)
                    || place.address == nil && !place.exists && !place.description.hasPrefix("/")
                        && !place.description.contains("..")
            else {
                places.append(place)
                continue
            }
            guard place.isFolder else { continue }
            // A link in a folder may lead out of it, and so may the name of a file to take.
            let chosen = options.files.paths?.map(place.appending) ?? []
            places += chosen.filter { !isAllowed($0) }
            try? place.walk { file in
                if chosen.isEmpty, options.files.takes(file.path), file.status != nil,
                    !isAllowed(file.location)
                {
                    places.append(file.location.resolved ?? file.location)
                }
                return true
            }
        }
        var seen = Set<FileLocation>()
        return places.filter { seen.insert($0).inserted }
    }
}

extension [Column] {
    /// How those of them that hold numbers or dates are spelled.
    var spellings: [TypeChoice] {
        filter { $0.typeText.contains(":") && $0.profile.doubt == nil && !$0.name.isEmpty }.map(
            TypeChoice.init(like:))
    }
}
