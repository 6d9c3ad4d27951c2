/// What a workbook says of how it is calculated, which tells how far its stored results can be trusted.
struct CalculationSettings: Sendable {
    /// The children of a workbook that come after `calcPr`. Excel refuses any other order.
    private static let laterElements: Set<String> = [
        "oleSize", "customWorkbookViews", "pivotCaches", "smartTagPr", "smartTagTypes",
        "webPublishing", "fileRecoveryPr", "webPublishObjects", "extLst",
    ]

    /// Whether a spreadsheet calculates it only when the user asks, and not on opening it.
    let isManual: Bool
    /// Whether it was saved in manual mode with results that were not up to date, or might not be.
    let isOutOfDate: Bool
    /// Whether a library may have written it. Those cannot calculate, and store what results they are given.
    let mayBeFromLibrary: Bool
    /// Whether a result of 0 may only stand for one that the library was not given.
    let mayHavePlaceholders: Bool

    /// `application` is the program that the workbook's properties name. Only a spreadsheet writes a calculation chain.
    init(of workbook: XMLPart, application: String, hasChain: Bool) {
        let settings = workbook.all("calcPr").first
        let isFromSpreadsheet = hasChain || workbook.all("fileVersion").first?["appName"] == "Calc"
        isManual = settings?["calcMode"] == "manual"
        isOutOfDate =
            isManual
            && ["calcCompleted", "calcOnSave"].contains { settings?.isCleared($0) == true }
        // Libraries ask for a calculation in place of making it, or in manual mode say that they made none. Apache POI
        // does neither.
        mayBeFromLibrary =
            !isFromSpreadsheet
            && (settings?.isSet("fullCalcOnLoad") == true || isOutOfDate
                || application == "Apache POI")
        mayHavePlaceholders = mayBeFromLibrary && settings?.isSet("calcCompleted") != true
    }

    /// Has a spreadsheet calculate all the formulas when it opens the workbook. Since that is what a library does too, a
    /// workbook that `hasRealZeros` is also marked as having been calculated.
    static func askForRecalculation(in workbook: inout XMLPart, hasRealZeros: Bool) {
        let root = workbook.elements[0]
        let children = workbook.elements.filter { $0.depth == 2 }
        guard let settings = children.first(where: { $0.name == "calcPr" }) else {
            let next = children.first { laterElements.contains($0.name) }?.startTag ?? root.endTag
            let mark = hasRealZeros ? #" calcCompleted="1""# : ""
            return workbook.insert(
                #"<\#(root.prefix)calcPr fullCalcOnLoad="1"\#(mark)/>"#, at: next.lowerBound)
        }
        if !settings.isSet("fullCalcOnLoad") { workbook.set(["fullCalcOnLoad": "1"], of: settings) }
        if hasRealZeros, settings["calcCompleted"] == nil {
            workbook.set(["calcCompleted": "1"], of: settings)
        }
    }
}
