import Foundation
import RowanFormatKit
import RowanSupport
import RowanTables
import Translation

/// Writes steps as JSON, and reads them. Columns go by their names in a table, and records by their rows there.
package struct StepCoder {
    private struct Envelope: Codable {
        private enum Key: CodingKey { case step, with, scope }

        let value: ScopedStep

        init(_ value: ScopedStep) { self.value = value }

        init(from decoder: any Decoder) throws {
            let container = try decoder.container(keyedBy: Key.self)
            let name = try container.decode(String.self, forKey: .step)
            guard
                let kind = decoder.userInfo[of: [any Step.Type].self]?.first(where: {
                    $0.name == name
                })
            else {
                throw DataError.refused(tr("There is no step “%s”", name.excerpt))
            }
            value = ScopedStep(
                try container.decode(kind, forKey: .with),
                in: try container.decode(Scope.self, forKey: .scope))
        }

        func encode(to encoder: any Encoder) throws {
            var container = encoder.container(keyedBy: Key.self)
            try container.encode(type(of: value.step).name, forKey: .step)
            try container.encode(value.step, forKey: .with)
            try container.encode(value.scope, forKey: .scope)
        }
    }

    package static let builtIn: [any Step.Type] = [
        TrimSpaces.self, ChangeCase.self, FillBlanks.self, RewriteValues.self, MergeValues.self,
        ReplaceText.self,
        SetCells.self, ClearCells.self, CopyDown.self, Paste.self, UpdateTotals.self,
        InsertRow.self, DeleteRows.self, DuplicateRows.self, MoveRows.self, SortRows.self,
        EditRows.self, RemoveDuplicates.self, AppendRows.self,
        AddColumn.self, RenameColumn.self, MoveColumn.self, DeleteColumn.self, AddHeader.self,
        ResetType.self,
        SplitColumn.self, JoinColumns.self, LookUp.self, ComputeColumn.self,
    ]

    private let userInfo: [CodingUserInfoKey: any Sendable]

    /// `table` is as it stands before the step, and `formats` open the other tables that a step names.
    package init(for table: any Table, formats: [Format], kinds: [any Step.Type] = builtIn) {
        userInfo = Dictionary(context: [table, formats, kinds])
    }

    package func encode(_ step: ScopedStep) throws -> Data {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        encoder.userInfo = userInfo
        return try encoder.encode(Envelope(step))
    }

    /// It throws by name for a column that the table lacks.
    package func decode(_ json: Data) throws -> ScopedStep {
        let decoder = JSONDecoder()
        decoder.userInfo = userInfo
        return try decoder.decode(Envelope.self, from: json).value
    }
}
