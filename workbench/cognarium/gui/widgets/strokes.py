"""Pens, and setting a painter up to outline or to fill the shapes that follow."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

SOLID, DASHED, DOTTED = Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine


def pen(colour: str | QColor, width: float = 1, style: Qt.PenStyle = SOLID) -> QPen:
    """Its lines stop exactly at their ends."""
    return QPen(QColor(colour), width, style, Qt.PenCapStyle.FlatCap)


def round_pen(colour: str | QColor, width: float = 1, style: Qt.PenStyle = SOLID) -> QPen:
    return QPen(QColor(colour), width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def outline(painter: QPainter, stroke: QPen) -> None:
    painter.setPen(stroke)
    painter.setBrush(Qt.BrushStyle.NoBrush)


def solid(painter: QPainter, colour: str | QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))


def frame(painter: QPainter, box: QRectF, stroke: QPen, radius: float = 3) -> None:
    outline(painter, stroke)
    painter.drawRoundedRect(box, radius, radius)


def around(centre: QPointF, size: float) -> QRectF:
    return QRectF(centre.x() - size / 2, centre.y() - size / 2, size, size)
