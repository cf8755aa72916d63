"""A teacher and the pupils of a class, as callers of the service."""

import asyncio

SUM = "What is 1/2 + 1/3?"


class Pupil:
    """Calls with no token, and remembers all that it was sent."""

    def __init__(self, http, path):
        self.http, self.path, self.received = http, path, ""

    @classmethod
    async def joining(cls, http, assignment, name):
        pupil = cls(http, f"/v1/join/{assignment['link'].rpartition('/')[2]}")
        await pupil.call("GET")
        pupil.path += "/chats/" + (await pupil.call("POST", "/chats", name=name)).json()["chat_id"]
        return pupil

    async def call(self, method, ending="", **body):
        request = self.http.build_request(method, self.path + ending, json=body if method == "POST" else None)
        request.headers.pop("Authorization", None)
        response = await self.http.send(request)
        self.received += response.text
        return response

    async def say(self, *messages, **fields):
        return [await self.call("POST", "/messages", message=each, **fields) for each in messages][-1]

    async def chat(self):
        return (await self.call("GET")).json()

    async def settled(self):
        async with asyncio.timeout(60):
            while (chat := await self.chat())["busy"] or chat["progress"]:  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        return chat


async def assign(http, problem=SUM, **fields):
    return (await http.post("/v1/assignments", json={"problem": problem, **fields})).json()


async def report(http, assignment, ending=""):
    return (await http.get(f"/v1/assignments/{assignment['assignment_id']}{ending}")).json()


def said_by(who, chat):
    return [each["text"] for each in chat["bubbles"] if each["who"] == who]
