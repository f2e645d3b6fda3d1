# Shared by every shelf, as some constants of the real simulators are.
SERIALS = [0]


class Directory:
    def __init__(self, name, parent):
        self.name, self.parent, self.contents = name, parent, {}


class Shelf:
    def __init__(self, config, long_context):
        self.boxes = {**config["boxes"], **({"padding": "x" * 500} if long_context else {})}
        self.root = Directory("top", None)
        self.root.contents["drawer"] = Directory("drawer", self.root)
        self._looks = 0

    def put(self, box, value):
        self.boxes[box] = value

    def look(self, box):
        self._looks += 1
        return {"holds": self.boxes[box]} if box in self.boxes else {"error": "no such box"}

    def serial(self):
        SERIALS[0] += 1
        return SERIALS[0]

    def nest(self):
        self.root.contents["again"] = self.root
