"""A client of the API, at one machine."""


class Seat:
    def __init__(self, client, **asked):
        self.client = client
        self.visit = client.post("/api/visits", json=asked).raise_for_status().json()
        self.url = f"/api/visits/{self.visit['id']}"

    def get(self, path="", **bet):
        return self.client.get(self.url + path, params=bet)

    def play(self, request_id="one", **bet):
        return self.client.post(f"{self.url}/plays", json={"request_id": request_id, **bet})
