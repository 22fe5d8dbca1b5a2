// An account: a username, its recovery code, a second device, and the sessions.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PASSWORD, start } from "./support/stage.js";
import { eventually } from "./support/user.js";

async function signIn(user, username, password) {
  await user.choose("Sign in");
  await user.fill("Username", username);
  await user.fill(/^Password/, password);
  await user.press("Sign in");
}

test("a guest takes a username, finds the games on a second device, and signs that device out", async (context) => {
  const { open, openGame, member } = await start(context);
  await member("taken");
  const { user: phone } = await openGame({ title: "Played as a guest" });
  await phone.press("Menu");
  await phone.follow("Account");
  await phone.fill("Username", "Taken");
  await phone.fill("New password", PASSWORD);
  await phone.press("Take this username");
  await phone.sees("Someone has this username already");
  await phone.fill("Username", "小明");
  await phone.press("Take this username");
  const code = await phone.page.locator(".code").textContent();
  await phone.page.reload();
  await phone.sees(code);
  await phone.press("I have written it down");
  await phone.sees("Signed in as 小明");
  assert.ok(
    !(await phone.page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).includes(code),
  );

  const tablet = await open("");
  await tablet.sees("Your move");
  await tablet.go("#/account");
  await signIn(tablet, "小明", "not the password");
  await tablet.sees("The username or the password is wrong");
  await signIn(tablet, "小明", PASSWORD);
  await tablet.sees("Signed in as 小明");
  await tablet.follow("Games");
  const titles = () => tablet.page.locator(".card strong").allTextContents();
  await eventually(titles, ["Red – Computer, level 3", "Played as a guest"]);

  await phone.page.reload();
  await phone.sees("Chrome, Linux");
  await phone.press("Sign it out");
  await phone.answer("Sign it out");
  await eventually(() => phone.page.locator(".row strong").allTextContents(), ["This device"]);
  await tablet.sees("This browser has been signed out");
  await tablet.page.reload();
  await eventually(titles, ["Red – Computer, level 3"]);

  await tablet.go("#/account?way=recover");
  await tablet.fill("Username", "小明");
  await tablet.fill("Recovery code", code);
  await tablet.fill("New password", "another password");
  await tablet.press("Set the password");
  assert.notEqual(await tablet.page.locator(".code").textContent(), code);
  await phone.button("Take this username").waitFor();
});

test("a username is taken although the answer is lost, and its member changes the password and leaves", async (context) => {
  const { open, call } = await start(context);
  const user = await open("#/account");
  await user.page.route(
    /\/login/,
    async (route) => {
      await route.fetch();
      await route.abort();
    },
    { times: 1 },
  );
  await user.fill("Username", "ann");
  await user.fill("New password", PASSWORD);
  await user.press("Take this username");
  await user.press("I have written it down");

  await user.press("Change password");
  await user.fill("Current password", "not the password");
  await user.fill("New password", "another password");
  await user.answer("Change");
  await user.sees("That is not your current password");
  await user.fill("Current password", PASSWORD);
  await user.answer("Change");
  await user.press("I have written it down");
  await user.press("Sign out");
  await user.answer("Sign out");
  await signIn(user, "ann", "another password");
  await eventually(() => user.page.locator(".row strong").allTextContents(), ["This device"]);

  await user.press("Delete account");
  await user.fill("Type your username", "ann");
  await user.answer("Delete account");
  await user.sees("The account is deleted");
  await assert.rejects(call(null, "POST", "sessions", { username: "ann", password: "another password" }));
});
