import Glibc
import RowKit
import Translation

extension CellPart {
    /// A button. With an `icon` from the desktop's theme it shows only that, and its title is its tooltip.
    public static func button(
        _ title: String, icon: String? = nil, isEnabled: Bool = true,
        action: @escaping @MainActor () -> Void
    ) -> CellPart {
        CellPart(ButtonPart(title: title, icon: icon, isEnabled: isEnabled, action: action))
    }

    /// An underlined text that does something when it is clicked, such as opening an address.
    public static func link(_ text: String, action: CellAction) -> CellPart {
        CellPart(LinkPart(text: text, action: action))
    }

    /// A check box.
    /// - Parameters:
    ///   - name: What screen readers and tests call it.
    ///   - isOn: Whether it is ticked.
    ///   - showsName: Whether the name is written beside the box.
    ///   - onChange: Called with the state that the user asks for. Without it, the box only shows.
    public static func checkBox(
        _ name: String, isOn: Bool, showsName: Bool = false,
        onChange: (@MainActor (Bool) -> Void)? = nil
    ) -> CellPart {
        CellPart(
            Mark(
                name: name, isOn: isOn, isRound: false, showsName: showsName,
                action: onChange.map { change in .perform { change(!isOn) } }))
    }

    /// One of several choices, with its name beside it. Without `onChoose`, it only shows.
    public static func radioButton(
        _ name: String, isOn: Bool, onChoose: (@MainActor () -> Void)? = nil
    ) -> CellPart {
        CellPart(
            Mark(
                name: name, isOn: isOn, isRound: true, showsName: true,
                action: onChoose.map(CellAction.perform)))
    }

    /// Stars that are filled up to a rating. `onChange` is called with the star that is clicked, from 1. Without it, they only show.
    public static func stars(
        _ rating: Double, outOf maximum: Int = 5, onChange: (@MainActor (Int) -> Void)? = nil
    ) -> CellPart {
        CellPart(
            Stars(
                rating: rating.isNaN ? 0 : rating, maximum: min(max(maximum, 0), 100),
                onChange: onChange))
    }
}

private struct ButtonPart: PartContent {
    private static let padding = 10.0
    private static let iconSide = 16.0

    let title: String
    let icon: String?
    let isEnabled: Bool
    let action: @MainActor () -> Void

    var controlName: String { title }
    var keyboardAction: CellAction? { isEnabled ? .perform(action) : nil }

    func idealWidth(_ typesetter: Typesetter) -> Double {
        icon == nil
            ? typesetter.width(of: title).rounded(.up) + 2 * Self.padding
            : height(forWidth: 0, typesetter)
    }

    func height(forWidth width: Double, _ typesetter: Typesetter) -> Double {
        max(typesetter.lineHeight(), Self.iconSide) + 8
    }

    func draw(in frame: Rect, context: DrawingContext) {
        let canvas = context.canvas
        let face = frame.centred(
            height: min(height(forWidth: frame.width, canvas.typesetter), frame.height))
        let state = context.addControl(
            CellControl(
                title, role: .button, frame: face, isEnabled: isEnabled, action: .perform(action)))
        let shade = state.shade + (icon == nil ? 0.08 : 0)
        if shade > 0 { canvas.fill(face, with: context.textColour.opacity(shade), cornerRadius: 5) }
        let ink = context.textColour.opacity(isEnabled ? 1 : 0.4)
        if let icon {
            canvas.draw(
                icon: icon, in: face.centred(width: Self.iconSide, height: Self.iconSide),
                colour: ink)
            context.addTooltip(title, in: face)
        } else {
            canvas.draw(title, in: face.inset(x: Self.padding - 1), colour: ink, alignment: .centre)
        }
    }
}

private struct LinkPart: PartContent {
    let text: String
    let action: CellAction

    var spokenText: String { text }
    var keyboardAction: CellAction? { action }
    var isElastic: Bool { true }

    func idealWidth(_ typesetter: Typesetter) -> Double {
        typesetter.width(of: text, font: Font(isUnderlined: true))
    }

    func draw(in frame: Rect, context: DrawingContext) {
        let drawn = context.canvas.draw(
            text, in: frame, colour: context.theme.link(for: context.state),
            font: Font(isUnderlined: true))
        context.addControl(CellControl(text, role: .link, frame: drawn, action: action))
    }
}

/// A check box or a radio button.
private struct Mark: PartContent {
    private static let side = 16.0
    private static let gap = 8.0

    let name: String
    let isOn: Bool
    let isRound: Bool
    let showsName: Bool
    let action: CellAction?

    var spokenText: String {
        [name, isOn ? tr("ticked") : tr("not ticked")].filter { !$0.isEmpty }.joined(
            separator: ", ")
    }
    var copiedText: String { isOn ? tr("Yes") : tr("No") }
    var keyboardAction: CellAction? { action }
    var isElastic: Bool { showsName }

    func idealWidth(_ typesetter: Typesetter) -> Double {
        Self.side + (showsName ? Self.gap + typesetter.width(of: name) : 0)
    }

    func draw(in frame: Rect, context: DrawingContext) {
        let canvas = context.canvas
        var rest = frame
        let box = rest.takeLeft(Self.side, gap: Self.gap).centred(height: Self.side)
        var target = box.inset(x: -4, y: -4)
        if showsName {
            target.width += canvas.draw(name, in: rest, colour: context.textColour).width + Self.gap
        }
        let role: CellControl.Role = isRound ? .radioButton(isOn: isOn) : .checkBox(isOn: isOn)
        let radius = isRound ? Self.side / 2 : 4
        if let action,
            case let shade = context.addControl(
                CellControl(name, role: role, frame: target, action: action)
            ).shade, shade > 0
        {
            canvas.fill(
                box.inset(x: -3, y: -3), with: context.textColour.opacity(shade),
                cornerRadius: radius + 3)
        }
        guard isOn else {
            return canvas.stroke(
                box, with: context.secondaryTextColour, width: 1.5, cornerRadius: radius - 1)
        }
        canvas.fill(box, with: context.accent.fill, cornerRadius: radius)
        guard !isRound else {
            return canvas.fill(box.inset(x: 5, y: 5), with: context.accent.mark, cornerRadius: 3)
        }
        let tick = [(4.0, 8.5), (7, 11.5), (12, 5)].map { Point(x: box.x + $0, y: box.y + $1) }
        canvas.unmirrored(within: box) {
            canvas.stroke(line: tick, with: context.accent.mark, width: 2)
        }
    }
}

private struct Stars: PartContent {
    private static let pitch = 20.0
    private static let gold = Colour(0xE5A50A)
    /// The corners of a star around the origin.
    private static let outline = (0..<10).map { corner in
        let radius = corner.isMultiple(of: 2) ? 9.0 : 4.0
        let angle = Double(corner) * .pi / 5
        return Point(x: radius * sin(angle), y: -radius * cos(angle))
    }

    let rating: Double
    let maximum: Int
    let onChange: (@MainActor (Int) -> Void)?

    var spokenText: String { tr("%s of %s stars", rating.plainText, maximum) }
    var copiedText: String { rating.plainText }

    func idealWidth(_ typesetter: Typesetter) -> Double { Double(maximum) * Self.pitch }
    func height(forWidth width: Double, _ typesetter: Typesetter) -> Double {
        max(typesetter.lineHeight(), 18)
    }

    func draw(in frame: Rect, context: DrawingContext) {
        let canvas = context.canvas
        let line = frame.centred(height: Self.pitch)
        let places = (0..<maximum).map {
            Rect(
                x: line.x + Double($0) * Self.pitch, y: line.y, width: Self.pitch,
                height: Self.pitch)
        }
        .filter { $0.maxX <= line.maxX }
        let pointed = addControls(at: places, context: context)
        let ink = context.textColour == context.theme.text ? Self.gold : context.textColour
        for (index, place) in places.enumerated() {
            let star = Self.outline.map {
                Point(x: place.centre.x + $0.x, y: place.centre.y + $0.y)
            }
            let share = pointed.map { index <= $0 ? 1 : 0 } ?? min(rating - Double(index), 1)
            canvas.fill(
                polygon: star,
                with: share == 1
                    ? ink.opacity(pointed == nil ? 1 : 0.7) : context.textColour.opacity(0.18))
            if share > 0, share < 1 {
                canvas.clip(to: place.aligned(.left, width: Self.pitch * share)) {
                    canvas.fill(polygon: star, with: ink)
                }
            }
        }
    }

    /// Returns the index of the star under the pointer.
    private func addControls(at places: [Rect], context: DrawingContext) -> Int? {
        guard let onChange, context.hasUseForControls else { return nil }
        let states = places.enumerated().map { index, place -> HighlightState in
            let count = index + 1
            return context.addControl(
                CellControl(
                    trn("%s star", "%s stars", count: count, count),
                    role: .radioButton(isOn: rating == Double(count)),
                    frame: place, action: .perform { onChange(count) }))
        }
        return states.firstIndex { $0 != HighlightState.none }
    }
}

extension HighlightState {
    /// How much darker it makes a control.
    fileprivate var shade: Double {
        switch self {
        case .none: 0
        case .hovered: 0.1
        case .pressed: 0.22
        }
    }
}
