"""Whether a network grew by preferential attachment, from the times of its edges."""

from hubtail.studies.growth.procedure import growth
from hubtail.studies.growth.result import Attachment, Growth

__all__ = ["Attachment", "Growth", "growth"]
