import CGtkBridge
import RowKit

/// Something in a cell that can be clicked. A renderer adds it while it draws, with ``DrawingContext/addControl(_:)``.
public struct CellControl {
    /// What kind of control a screen reader is told that it is.
    public enum Role: Equatable, Sendable {
        /// It does something.
        case button
        /// It leads somewhere.
        case link
        /// It turns a setting on and off.
        case checkBox(isOn: Bool)
        /// It is one of several choices.
        case radioButton(isOn: Bool)

        var isCheckBox: Bool { if case .checkBox = self { true } else { false } }
    }

    /// What screen readers and tests call it.
    public let name: String
    /// Its kind, with its state.
    public let role: Role
    /// Where a click hits it.
    public let frame: Rect
    /// A disabled control takes no clicks.
    public let isEnabled: Bool
    let action: CellAction

    /// Makes a control that does `action`.
    public init(
        _ name: String, role: Role = .button, frame: Rect, isEnabled: Bool = true,
        action: CellAction
    ) {
        self.name = name
        self.role = role
        self.frame = frame
        self.isEnabled = isEnabled
        self.action = action
    }

    /// Nil for a control that has no such state.
    var isOn: Bool? {
        switch role {
        case .button, .link: nil
        case .checkBox(let isOn), .radioButton(let isOn): isOn
        }
    }
}

/// What a cell has where: its controls, its tooltips, and the texts that it cuts short.
///
/// It is found by drawing the cell onto nothing. A renderer therefore lays itself out in one place, and what is clicked is
/// always what is seen.
@MainActor
final class CellSurvey {
    private static let longestTooltip = 1000

    /// Whether parts that show only on hover are wanted too.
    let includesHidden: Bool
    var controls: [CellControl] = []
    var tooltips: [(text: String, frame: Rect)] = []
    var cutTexts: [(text: String, frame: Rect)] = []

    init(
        typesetter: Typesetter, images: ImageCache? = nil, includesHidden: Bool = false,
        draw: (Canvas) -> Void
    ) {
        self.includesHidden = includesHidden
        let surface = cairo_image_surface_create(CAIRO_FORMAT_A8, 0, 0)
        let cairo: OpaquePointer = cairo_create(surface)
        var canvas = Canvas(cairo: cairo, typesetter: typesetter, images: images)
        canvas.survey = self
        draw(canvas)
        cairo_destroy(cairo)
        cairo_surface_destroy(surface)
    }

    /// The topmost one at a point, unless that is disabled.
    func control(at point: Point) -> CellControl? {
        controls.last { $0.frame.contains(point) }.flatMap { $0.isEnabled ? $0 : nil }
    }

    func tooltip(at point: Point) -> (text: String, frame: Rect)? {
        // An inner part has added its tooltip before the stack around it.
        let found =
            tooltips.first { $0.frame.contains(point) }
            ?? cutTexts.last { $0.frame.contains(point) }
        return found.map { text, frame in
            let start = text.unicodeScalars.prefix(Self.longestTooltip)
            return (
                DisplayText.paragraphs(String(start))
                    + (start.endIndex < text.unicodeScalars.endIndex ? "…" : ""), frame
            )
        }
    }

    /// Forgets the tooltips of what something else has been drawn over.
    func cover(_ area: Rect) {
        func uncovered(_ entry: (text: String, frame: Rect)) -> (text: String, frame: Rect) {
            (
                entry.text,
                entry.frame.aligned(
                    .left, width: max(min(entry.frame.width, area.x - entry.frame.x), 0))
            )
        }
        tooltips = tooltips.map(uncovered)
        cutTexts = cutTexts.map(uncovered)
    }
}

extension DrawingContext {
    /// Says that a control has been drawn. The table then hit-tests it, and shows it to screen readers and the keyboard.
    /// - Returns: How the pointer stands to it, for the renderer to show.
    @discardableResult
    public func addControl(_ control: CellControl) -> HighlightState {
        canvas.survey?.controls.append(control)
        guard let pointedControl, control.isEnabled, control.frame.contains(pointedControl.centre)
        else { return .none }
        return pointedControl.state
    }

    /// Gives a part of the cell a tooltip. Text that is cut short has one already.
    public func addTooltip(_ text: String, in frame: Rect) {
        canvas.survey?.tooltips.append((text, frame))
    }

    var showsHiddenParts: Bool {
        isRowHighlighted || state.isHighlighted || state.isFocused
            || canvas.survey?.includesHidden == true
    }

    /// While it is false, adding a control would do nothing.
    var hasUseForControls: Bool { canvas.survey != nil || pointedControl != nil }
}

extension RowRenderer {
    /// What a click does to a renderer that is drawn outside any table.
    package func clicked(at point: Point, in frame: Rect, typesetter: Typesetter) -> CellAction? {
        let survey = CellSurvey(typesetter: typesetter) {
            draw(in: DrawingContext(canvas: $0, theme: Theme(), state: RowState(), frame: frame))
        }
        return survey.control(at: point)?.action
            ?? action(at: point, in: frame, typesetter: typesetter)
    }
}
