"""Noticing a bag that is being played, whose instructions the planner cannot tell from a person's."""

from rclpy.node import Node

_INPUTS = ("instruction", "observation")
# Outputs that no sender of inputs has a reason to publish.
_ONLY_RECORDED = ("events", "world_markers", "execution")


def bag_player(node: Node) -> str:
    """The name of a node that plays recorded inputs into this namespace, or ""."""

    def publishers(topics: tuple[str, ...]) -> set[str]:
        found = (node.get_publishers_info_by_topic(node.resolve_topic_name(topic)) for topic in topics)
        # A node that has only just been discovered has a stand-in name.
        return {info.node_name for infos in found for info in infos} - {"_NODE_NAME_UNKNOWN_"}

    senders = publishers(_INPUTS)
    players = {name for name in senders if "rosbag2_player" in name} or senders & publishers(_ONLY_RECORDED)
    return min(players, default="")
