import Testing

@testable import RowanModel

/// What a user does in a form.
@MainActor
extension [FormLine] {
    func choose(_ title: String, in name: String) throws { try choose(in: name) { $0 == title } }

    func choose(endingIn end: String, in name: String) throws {
        try choose(in: name) { $0.hasSuffix(end) }
    }

    private func choose(in name: String, where isWanted: (String) -> Bool) throws {
        guard case .dropDown(_, let count, let listed, _, let choose) = try control(name) else {
            throw NoSuchControl()
        }
        let titles = (0..<count).map { listed($0) }
        let index = titles.firstIndex(where: isWanted)
        choose(try #require(index, "\(titles)"))
    }

    func click(_ name: String) throws {
        switch try control(name) {
        case .button(_, let perform): perform()
        case .checkBox(_, let isOn, let change): change(!isOn)
        default: throw NoSuchControl()
        }
    }

    func click(_ title: String, inList name: String) throws {
        guard case .list(_, let count, let item, let choose) = try control(name) else {
            throw NoSuchControl()
        }
        choose(try #require((0..<count).first { item($0).title == title }))
    }

    private func control(_ name: String) throws -> FormControl {
        try #require(flatMap(\.controls).first { $0.name == name })
    }
}

private struct NoSuchControl: Error {}
