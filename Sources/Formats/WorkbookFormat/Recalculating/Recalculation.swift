import RowanEdits
import RowanSupport
import RowanTables
import Translation

/// What LibreOffice has worked out for one version of a workbook, so that a save need not wait for what the window has shown.
final class RecalculationCache: Sendable {
    /// By sheet, the formulas whose stored results it does not reproduce, and those that read them.
    let distrusted = Locked<[Int: SheetCells]?>(nil)
    let latest = Locked<(edits: [Int: Edits], results: WorkbookResults)?>(nil)
}

/// The new results of the formulas that a save has made stale, as far as LibreOffice can be trusted with them.
///
/// It is trusted with a formula if it gives the stored result for the workbook without the edits.
struct Recalculation {
    /// By their new addresses.
    private(set) var results: WorkbookResults = [:]
    /// Says how many formulas still have no result, and why.
    private(set) var findings: [Finding] = []

    /// `save` has written its edits. It throws only if it is cancelled.
    init(
        of save: WorkbookSave, in package: ExcelPackage, isWanted: Bool,
        by office: LibreOffice? = LibreOffice(), progress: WorkProgress
    ) throws {
        let staleCount = save.awaitingCells().values.reduce(0) { $0 + $1.count }
        guard staleCount > 0 else { return }
        var reason =
            isWanted
            ? tr(
                "Rowan works results out if LibreOffice is installed: sudo apt install libreoffice-calc"
            ) : nil
        if isWanted, let office {
            do {
                results = try Self.results(of: save, in: package, by: office, progress: progress)
                reason = tr(
                    "Rowan takes only results that LibreOffice also gets right in the file as it was saved"
                )
            } catch let error as DataError where error != .cancelled { reason = error.description }
        }
        let count = staleCount - results.values.reduce(0) { $0 + $1.count }
        guard count > 0 else {
            if package.calculation.isManual {
                findings = [
                    Finding(
                        .note,
                        tr(
                            "The workbook stays set to manual calculation. Only the results that depend on the edits have been worked out"
                        ))
                ]
            }
            return
        }
        let message =
            package.calculation.isManual
            ? trn(
                "%s formula may depend on the edits, and has no result. The workbook is set to manual calculation, so open it in a spreadsheet and press F9",
                "%s formulas may depend on the edits, and have no result. The workbook is set to manual calculation, so open it in a spreadsheet and press F9",
                count: count, count.grouped)
            : trn(
                "%s formula may depend on the edits, and has no result until a spreadsheet opens the workbook",
                "%s formulas may depend on the edits, and have no result until a spreadsheet opens the workbook",
                count: count, count.grouped)
        var finding = Finding(.doubt, message + (reason.map { ". " + $0 } ?? ""))
        finding.headline = message + (reason.map { ".\n" + $0 } ?? "")
        findings = [finding]
    }

    private static func results(
        of save: WorkbookSave, in package: ExcelPackage, by office: LibreOffice,
        progress: WorkProgress
    ) throws -> WorkbookResults {
        let cache = package.recalculations
        let edits = Dictionary(save.changes.map { ($0.sheet, $0.edits) }) { first, _ in first }
        if let latest = cache.latest.value, latest.edits.count == edits.count,
            edits.allSatisfy({ latest.edits[$0]?.differs(from: $1) == false })
        {
            return latest.results
        }
        let known = cache.distrusted.value
        if let known, save.awaitingCells(except: known).isEmpty { return [:] }
        let formulas = save.graph.formulas.sheets.mapValues(\.cells)
        let stored = try known != nil ? [:] : read(formulas, namedAsIn: package, from: package)
        guard known != nil || stored.values.contains(where: { !$0.isEmpty }) else { return [:] }
        let calculated = try office.calculate(
            [save.editor] + (known == nil ? [ArchiveEditor(package.bytes)] : []), progress: progress
        )
        let distrusted =
            try known
            ?? Self.distrusted(
                among: formulas, stored: stored,
                calculated: read(formulas, namedAsIn: package, from: calculated[1]),
                graph: save.graph)
        let results = try read(
            save.awaitingCells(except: distrusted), namedAsIn: package, from: calculated[0])
        cache.distrusted.withLock { $0 = distrusted }
        cache.latest.withLock { $0 = (edits, results) }
        return results
    }

    /// A formula that reads a wrong result, or is wrong in another row, may agree only by chance. One that had no result proves nothing about those that read it.
    private static func distrusted(
        among formulas: [Int: SheetCells], stored: WorkbookResults, calculated: WorkbookResults,
        graph: FormulaGraph
    ) -> [Int: SheetCells] {
        var wrong: [Int: SheetCells] = [:]
        var unproven: [Int: SheetCells] = [:]
        for (sheet, cells) in formulas {
            let own = stored[sheet] ?? [:]
            wrong[sheet] = SheetCells(
                own.filter { calculated[sheet]?[$0]?.isSame(as: $1) != true }.keys)
            wrong[sheet] = wrong[sheet].flatMap {
                graph.formulas.sheets[sheet]?.cells(filledAlike: $0)
            }
            unproven[sheet] = cells.subtracting(SheetCells(own.keys))
        }
        return [unproven, graph.cells(dependingOn: wrong)].reduce(wrong) {
            $0.merging($1) { $0.union($1) }
        }
    }

    private static func read(
        _ cells: [Int: SheetCells], namedAsIn model: ExcelPackage, from package: ExcelPackage
    ) throws -> WorkbookResults {
        var results: WorkbookResults = [:]
        for (sheet, own) in cells {
            results[sheet] = try package.sheets.firstIndex { $0.name == model.sheets[sheet].name }
                .map { try StoredResult.read(own, inSheet: $0, of: package) }
        }
        return results
    }
}
